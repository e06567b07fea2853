#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/base/result.hpp"

// What a program takes on its command line. The parser, --help, the manual page and the shells'
// completions all come from this one description.
namespace hanji {

struct Option {
    /// "--json", "-o,--output", or "FILE" for one that goes by its position.
    std::string names;
    /// Stands for its value in the help. A flag has none.
    std::string placeholder;
    std::string summary;
    std::function<Result<>(const std::string& value)> take;
    bool is_required = false;
    /// The words that it takes, if they are few.
    std::vector<std::string_view> choices;
    /// The names of options that must, or must not, come with it.
    std::vector<std::string> needs;
    std::vector<std::string> excludes;
    std::string group = "Options";
    /// The word +42 stands for this option with 42, as text editors have it.
    bool has_plus_form = false;
    /// It may come without its value, and is then given an empty one.
    bool may_lack_value = false;

    bool is_positional() const { return !names.starts_with('-'); }
    bool is_flag() const { return !is_positional() && placeholder.empty(); }
    /// Each of `names`.
    std::vector<std::string> spellings() const;
};

/// A program, or one of its commands.
struct Usage {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    /// Paragraphs that follow the options.
    std::vector<std::string> notes;
    std::deque<Option> options;
    std::vector<Usage> commands;
    std::function<Result<>()> run;

    /// Makes `action` what this runs, and returns the arguments that it will be given.
    template <class Arguments>
    Arguments& runs(Result<> (*action)(const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        run = [=] { return action(*arguments); };
        return *arguments;
    }

    /// Adds an option whose value `parse` turns into `target`, or into a usage error.
    template <class Target, class Parse>
    Option& add(std::string names, std::string placeholder, Target& target, const Parse& parse,
                std::string about) {
        const auto take =
            [&target, parser = std::decay_t<Parse>(parse)](const std::string& value) -> Result<> {
            HANJI_ASSIGN(target, parser(value));
            return {};
        };
        Option& option = options.emplace_back(
            Option{std::move(names), std::move(placeholder), std::move(about), take});
        if constexpr (requires { parse.words; }) option.choices = parse.words;
        return option;
    }

    Option& add(std::string names, std::string placeholder, std::string& target, std::string about);
    Option& add_flag(std::string names, bool& target, std::string about);
};

/// What a command line comes to, once its options have taken their values.
struct Parsed {
    /// Null if there is nothing to run, as after --help or a mistake.
    const Usage* command = nullptr;
    /// Then this is what to print, and the exit status.
    std::string out;
    std::string err;
    int status = 0;
};

Parsed parse_words(const Usage& program, const std::vector<std::string>& words);
/// The same for words that stand in one line, where quotes hold a word together.
Parsed parse_command_line(const Usage& program, const std::string& line);

/// Parses the words, runs the command that they name, reports any failure, and returns the exit
/// status. Without a command it takes the first.
int run_program(const Usage& program, std::vector<std::string> words);

/// In roff.
std::string manual_page(const Usage& program);
std::string bash_completion(const Usage& program);
std::string zsh_completion(const Usage& program);

}  // namespace hanji
