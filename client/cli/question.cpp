#include "client/cli/question.hpp"

#include <unistd.h>

#include "common/system/descriptor.hpp"
#include "common/text/unicode.hpp"

namespace hanji::cli {

Result<char> ask_user(const std::string& question, const std::vector<std::string>& answers) {
    for (;;) {
        fmt::print(stderr, "{} ", question);
        HANJI_ASSIGN(const std::string line, read_some(STDIN_FILENO));
        if (line.empty()) return fail("no answer; the edits are kept for next time");
        const std::string typed = ascii_lower(trimmed(line.substr(0, line.find_first_of("\r\n"))));
        for (const std::string& answer : answers) {
            if (answer.starts_with(typed)) return answer.front();
        }
    }
}

}  // namespace hanji::cli
