#include "client/cli/filter.hpp"

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

#include "client/picture/text_document.hpp"
#include "client/screen/local_terminal.hpp"
#include "common/system/environment.hpp"
#include "common/system/file_identity.hpp"

namespace hanji::cli {
namespace {

/// Reads until the end, or until there is more than a picture may have.
Result<> read_input(std::string& input) {
    while (input.size() <= max_picture_bytes) {
        HANJI_ASSIGN(const std::string part, at_place("stdin", read_some(STDIN_FILENO)));
        if (part.empty()) return {};
        input += part;
    }
    return fail("stdin: larger than the limit of {} bytes", max_picture_bytes);
}

Result<> copy_rest_of_input(const Descriptor& output) {
    for (;;) {
        HANJI_ASSIGN(const std::string part, read_some(STDIN_FILENO));
        if (part.empty()) return {};
        HANJI_TRY(write_all(output.get(), part));
    }
}

Result<std::unique_ptr<TextDocument>> document_of(const std::string& input,
                                                  std::optional<Encoding> encoding,
                                                  const Part& part) {
    HANJI_ASSIGN(TextFile file, TextFile::read(input, encoding));
    HANJI_ASSIGN(Passage passage, part.lines ? passage_of_lines(file.lines(), {}, *part.lines)
                                             : passage_of_excerpt(file.lines()));
    return TextDocument::of({"-", std::move(file), std::move(passage), std::nullopt, encoding});
}

bool is_stderr_in(const Descriptor& output) {
    return stamp_of(Descriptor(::dup(STDERR_FILENO))).id == stamp_of(output).id;
}

}  // namespace

Result<> run_filter(std::optional<Encoding> encoding, const Part& part,
                    const std::function<Result<>(FileDocument&)>& edit) {
    const Descriptor output(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    const Descriptor terminal(::open("/dev/tty", O_RDWR | O_CLOEXEC));
    // vim takes what a filter writes to stderr for a part of the text. It also expects the screen
    // to stay as it was.
    const bool has_merged_outputs = ::isatty(output.get()) == 0 && is_stderr_in(output);
    const bool is_in_vim = has_merged_outputs && !environment_variable("VIMRUNTIME").empty();
    if (terminal && has_merged_outputs) ::dup2(terminal.get(), STDERR_FILENO);

    std::string input;
    std::unique_ptr<TextDocument> document;
    const auto read_and_edit = [&]() -> Result<> {
        // With nothing piped in, it starts empty.
        if (::isatty(STDIN_FILENO) == 0) HANJI_TRY(read_input(input));
        if (!terminal) return fail("there is no terminal to edit on; the text is unchanged");
        HANJI_ASSIGN(document, at_place("stdin", document_of(input, encoding, part)));
        ::dup2(terminal.get(), STDIN_FILENO);
        ::dup2(terminal.get(), STDOUT_FILENO);
        // Ctrl-C at a question would end the process with the text unwritten.
        std::ignore = std::signal(SIGINT, SIG_IGN);
        return edit(*document);
    };
    Result<> edited;
    try {
        edited = read_and_edit();
    } catch (const std::exception& error) {
        edited = fail("{}", error.what());
    }
    if (is_in_vim && document && edited) return_to_full_screen();
    HANJI_TRY(at_place("stdout", write_all(output.get(), document ? document->bytes() : input)));
    if (input.size() > max_picture_bytes) HANJI_TRY(copy_rest_of_input(output));
    return edited;
}

}  // namespace hanji::cli
