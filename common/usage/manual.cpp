#include <fmt/ranges.h>

#include "common/usage/usage.hpp"

namespace hanji {
namespace {

/// Lines that roff prints as they are.
std::string plain(std::string_view text) {
    std::string roff = "\\&";
    for (const char byte : text) {
        switch (byte) {
            case '\\': roff += "\\e"; break;
            case '-': roff += "\\-"; break;
            case '\'': roff += "\\(aq"; break;
            case '\n': roff += "\n\\&"; break;
            default: roff += byte;
        }
    }
    return roff;
}

std::string synopsis(const Usage& usage, const std::string& path) {
    std::string line =
        fmt::format("\\fB{}\\fR {}", plain(path), usage.run ? "[OPTION...]" : "COMMAND ...");
    for (const Option& option : usage.options) {
        if (option.is_positional())
            line += option.is_required ? ' ' + option.names : " [" + option.names + ']';
    }
    return line + '\n';
}

std::string options_and_notes(const Usage& usage) {
    std::string roff;
    for (const Option& option : usage.options) {
        roff += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n",
                            plain(fmt::to_string(fmt::join(option.spellings(), ", "))),
                            plain(option.placeholder), plain(option.summary));
    }
    for (const std::string& note : usage.notes) roff += fmt::format(".PP\n{}\n", plain(note));
    return roff;
}

std::string examples(const Usage& usage) {
    return fmt::format(".PP\n.EX\n{}\n.EE\n",
                       plain(fmt::to_string(fmt::join(usage.examples, "\n"))));
}

std::string commands(const Usage& parent, const std::string& parent_path) {
    std::string roff;
    for (const Usage& command : parent.commands) {
        const std::string path = parent_path + ' ' + command.name;
        if (command.run) {
            roff += fmt::format(".SS {}{}.\n{}{}", synopsis(command, path), plain(command.summary),
                                options_and_notes(command), examples(command));
        }
        roff += commands(command, path);
    }
    return roff;
}

}  // namespace

std::string manual_page(const Usage& program) {
    std::string roff =
        fmt::format(".TH {0} 1 \"\" \"Hanji " HANJI_VERSION
                    "\" \"User Commands\"\n"
                    ".SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n{2}.SH DESCRIPTION\n{3}.SH EXAMPLES\n{4}",
                    program.name, program.summary, synopsis(program, program.name),
                    options_and_notes(program), examples(program));
    if (!program.commands.empty()) roff += ".SH COMMANDS\n" + commands(program, program.name);
    return roff +
           ".SH EXIT STATUS\n0 if it is done, 1 if it has failed, and 2 for wrong usage.\n"
           ".SH SEE ALSO\n.BR hanji (1),\n.BR hanji\\-server (1),\n"
           "and the manual in share/doc/hanji.\n";
}

}  // namespace hanji
