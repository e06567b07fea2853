// The one file that knows CLI11, which is slow to compile.

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "common/system/files.hpp"
#include "common/usage/usage.hpp"
#include "common/usage/values.hpp"

namespace hanji {
namespace {

constexpr int exit_usage = 2;

void add_option(CLI::App& app, const Option& option) {
    const auto take = [&option](const std::string& value) {
        if (const auto taken = option.take(value); !taken)
            throw CLI::ValidationError(option.names, taken.error().message);
    };
    CLI::Option* added =
        option.is_flag() ? app.add_flag_callback(
                               option.names, [take] { take({}); }, option.summary)
                         : app.add_option_function<std::string>(option.names, take, option.summary)
                               ->type_name(option.placeholder);
    if (option.may_lack_value) added->expected(0, 1);
    added->required(option.is_required)->group(option.group);
    for (const std::string& other : option.needs) added->needs(other);
    for (const std::string& other : option.excludes) added->excludes(other);
}

std::string footer_of(const Usage& usage) {
    std::string footer;
    for (const std::string& note : usage.notes) footer += note + "\n\n";
    return fmt::format("{}Examples:\n  {}", footer, fmt::join(usage.examples, "\n  "));
}

void describe(CLI::App& app, const Usage& usage, const std::string& version, const Usage*& chosen) {
    const std::string usual_group = Option().group;
    app.get_help_ptr()->group(usual_group);
    app.set_version_flag("--version", version, "Print the version and exit")->group(usual_group);
    for (const Option& option : usage.options) add_option(app, option);
    if (usage.commands.empty()) app.callback([&] { chosen = &usage; });
    if (!usage.commands.empty()) app.require_subcommand(1);
    for (const Usage& command : usage.commands)
        describe(*app.add_subcommand(command.name, command.summary), command, version, chosen);
}

void supply_command(const Usage& program, std::vector<std::string>& words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const std::string first = words.empty() ? "" : words.front();
    const bool is_general = first == "-h" || first == "--help" || first == "--version";
    if (!is_general && std::ranges::count(program.commands, first, &Usage::name) == 0)
        words.insert(words.begin(), program.commands.front().name);
}

bool is_plus_form(const std::string& word) {
    std::error_code error;
    return word.starts_with('+') && to_number<unsigned>(word.substr(1)) &&
           !std::filesystem::exists(word, error);
}

void spell_out_plus_form(const Usage& command, std::vector<std::string>& words) {
    const auto option = std::ranges::find(command.options, true, &Option::has_plus_form);
    const auto takes_value = [&](const std::string& word) {
        return std::ranges::any_of(command.options, [&](const Option& each) {
            return !each.placeholder.empty() && std::ranges::count(each.spellings(), word) > 0;
        });
    };
    if (option == command.options.end()) return;
    for (std::size_t index = 1; index < words.size() && words[index] != "--"; ++index) {
        if (is_plus_form(words[index]) && !takes_value(words[index - 1]))
            words[index].replace(0, 1, option->names + '=');
    }
}

/// For packagers, so it is not in the help.
Result<> generate(const Usage& program, std::string_view what) {
    constexpr std::array generators = {manual_page, bash_completion, zsh_completion};
    HANJI_ASSIGN(const auto index, OneOf<std::size_t>{{"man", "bash", "zsh"}}(what));
    return write_file("-", generators[index](program));
}

int report(const Usage& program, const Result<>& done) {
    if (!done) fmt::print(stderr, "{}: {}\n", program.name, done.error().message);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

Parsed parse(const Usage& program, const std::function<void(CLI::App&)>& take_words) {
    CLI::App app(program.summary, program.name);
    const Usage* chosen = nullptr;
    describe(app, program, program.name + " " HANJI_VERSION, chosen);
    try {
        take_words(app);
    } catch (const CLI::ParseError& error) {
        std::string path = program.name;
        const Usage* named = &program;
        for (const CLI::App* at = &app; !at->get_subcommands().empty();) {
            at = at->get_subcommands().front();
            path += ' ' + at->get_name();
            named = &*std::ranges::find(named->commands, at->get_name(), &Usage::name);
        }
        if (std::ostringstream help; error.get_exit_code() == 0) {
            app.exit(error, help);
            // Newer versions of CLI11 would reflow a footer, and spoil its examples.
            if (error.get_name() == "CallForHelp") help << footer_of(*named) << '\n';
            return {.out = help.str()};
        }
        return {.err = fmt::format("{}: {}\nSee {} --help.\n", program.name,
                                   printable(error.what()), path),
                .status = exit_usage};
    }
    return {chosen};
}

}  // namespace

Parsed parse_words(const Usage& program, const std::vector<std::string>& words) {
    return parse(program,
                 [&](CLI::App& app) { app.parse(std::vector(words.rbegin(), words.rend())); });
}

Parsed parse_command_line(const Usage& program, const std::string& line) {
    return parse(program, [&](CLI::App& app) { app.parse(line); });
}

int run_program(const Usage& program, std::vector<std::string> words) {
    if (words.size() == 2 && words[0] == "--generate")
        return report(program, generate(program, words[1]));
    if (!program.commands.empty()) supply_command(program, words);
    for (const Usage& command : program.commands) {
        if (command.name == words.front()) spell_out_plus_form(command, words);
    }

    const Parsed parsed = parse_words(program, words);
    if (parsed.command != nullptr) return report(program, parsed.command->run());
    fmt::print(stdout, "{}", parsed.out);
    fmt::print(stderr, "{}", parsed.err);
    return parsed.status;
}

Result<double> parse_decimal(const std::string& text) {
    double number = 0;
    if (CLI::detail::lexical_cast(text, number) && std::isfinite(number)) return number;
    return fail("{} is no number", quoted_excerpt(text));
}

Result<std::size_t> parse_bytes(const std::string& text) {
    const Error no_size{
        fmt::format("{} is no size; write one such as 4096, 64K or 2G", quoted_excerpt(text))};
    std::string plain = text;
    try {
        CLI::AsSizeValue(false)(plain);
    } catch (const CLI::ValidationError&) {
        return fail(no_size);
    }
    if (const auto bytes = to_number<std::size_t>(plain)) return *bytes;
    return fail(no_size);
}

}  // namespace hanji
