#include <algorithm>

#include <fmt/ranges.h>

#include "common/usage/usage.hpp"

namespace hanji {
namespace {

bool names_files(const Option& option) {
    return option.is_positional() || option.placeholder.starts_with("FILE") ||
           option.placeholder == "DIR" || option.placeholder == "ROOM" ||
           option.placeholder == "PROGRAM";
}

std::string function_name(std::string path) {
    std::ranges::replace_if(path, [](char byte) { return byte == ' ' || byte == '-'; }, '_');
    return '_' + path;
}

/// A program that is given no command takes the options of its first.
const std::deque<Option>& options_of(const Usage& usage, bool is_program) {
    return is_program && !usage.commands.empty() ? usage.commands.front().options : usage.options;
}

struct BashCases {
    std::vector<std::string> paths;
    std::string values;
    std::string words;

    void add(const Usage& usage, const std::string& path) {
        std::vector<std::string> flags = {"--help", "--version"};
        std::vector<std::string_view> others;
        for (const Option& option : options_of(usage, paths.empty())) {
            if (option.is_positional()) {
                others.insert(others.end(), option.choices.begin(), option.choices.end());
                continue;
            }
            for (const std::string& name : option.spellings()) {
                flags.push_back(name);
                if (option.is_flag()) continue;
                values += fmt::format("    '{} {}') words='{}' files={} ;;\n", path, name,
                                      fmt::join(option.choices, " "), names_files(option));
            }
        }
        paths.push_back('\'' + path + '\'');
        for (const Usage& command : usage.commands) others.push_back(command.name);
        words += fmt::format("    '{}') flags='{}' words='{}' ;;\n", path, fmt::join(flags, " "),
                             fmt::join(others, " "));
        for (const Usage& command : usage.commands) add(command, path + ' ' + command.name);
    }
};

constexpr std::string_view bash_script = R"({function}() {{
    local word path={name} flags words files=true typed=$2
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$path $word" in {paths}) path+=" $word" ;; esac
    done
    case $path in
{words}    esac
    [[ $typed == -* ]] && words=$flags files=false
    case "$path $3" in
{values}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed"; $files && compgen -f -- "$typed")
}}
complete -o filenames -F {function} {name}
)";

/// As the inside of single quotes, where `_arguments` gives brackets and colons a meaning.
std::string zsh_text(std::string_view text) {
    std::string quoted;
    for (const char byte : text) {
        if (byte == '[' || byte == ']' || byte == ':') quoted += '\\';
        quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    }
    return quoted;
}

std::string zsh_arguments(const std::deque<Option>& options) {
    std::string script = "    _arguments '--help[Print the help]' '--version[Print the version]'";
    for (const Option& option : options) {
        const std::string action = !option.choices.empty()
                                       ? fmt::format("({})", fmt::join(option.choices, " "))
                                       : (names_files(option) ? "_files" : " ");
        for (const std::string& name : option.spellings()) {
            const std::string value =
                option.is_flag() ? "" : fmt::format(":{}:{}", zsh_text(option.placeholder), action);
            script += option.is_positional() ? fmt::format(" \\\n        ':{}:{}'", name, action)
                                             : fmt::format(" \\\n        '{}[{}]{}'", name,
                                                           zsh_text(option.summary), value);
        }
    }
    return script + '\n';
}

std::string zsh_functions(const Usage& usage, const std::string& path) {
    std::string nested;
    std::string listed;
    for (const Usage& command : usage.commands) {
        nested += zsh_functions(command, path + ' ' + command.name);
        listed += fmt::format("        '{}:{}'\n", command.name, zsh_text(command.summary));
    }
    const std::string function = function_name(path);
    const std::string dispatch = fmt::format(
        "    local -a offered=(\n{1}    )\n"
        "    if (( CURRENT > 2 && $+functions[{0}_$words[2]] )); then\n"
        "        shift words; (( CURRENT-- )); {0}_$words[1]; return\n    fi\n"
        "    (( CURRENT == 2 )) && _describe command offered\n",
        function, listed);
    return fmt::format("{}{}() {{\n{}{}}}\n", nested, function, listed.empty() ? "" : dispatch,
                       zsh_arguments(options_of(usage, path == usage.name)));
}

}  // namespace

std::string bash_completion(const Usage& program) {
    BashCases cases;
    cases.add(program, program.name);
    return fmt::format(bash_script, fmt::arg("function", function_name(program.name)),
                       fmt::arg("name", program.name),
                       fmt::arg("paths", fmt::to_string(fmt::join(cases.paths, " | "))),
                       fmt::arg("words", cases.words), fmt::arg("values", cases.values));
}

std::string zsh_completion(const Usage& program) {
    return fmt::format("#compdef {}\n{}{} \"$@\"\n", program.name,
                       zsh_functions(program, program.name), function_name(program.name));
}

}  // namespace hanji
