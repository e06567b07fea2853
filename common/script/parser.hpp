#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/script/statement.hpp"

namespace hanji {

/// Reads one line. A command comes back with the default pen, as a step of its own.
Result<Statement> parse_line(std::string_view text);

/// The line that parse_line() reads as `command`, pen and step aside. It is safe to print.
std::string format_command(const Command& command);

struct WordHelp {
    std::string_view word;
    std::string usage;
    std::string_view summary;
};

/// Every word that can start a line.
std::span<const WordHelp> script_words();

}  // namespace hanji
