#include "common/drawing/table.hpp"

#include <algorithm>
#include <array>

#include "common/drawing/tools.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

using Kind = Parameter::Kind;

constexpr Parameter x{Kind::coordinate, "X"};
constexpr Parameter y{Kind::coordinate, "Y"};
constexpr Parameter x1{Kind::coordinate, "X1"};
constexpr Parameter y1{Kind::coordinate, "Y1"};
constexpr Parameter x2{Kind::coordinate, "X2"};
constexpr Parameter y2{Kind::coordinate, "Y2"};
constexpr Parameter width{Kind::count, "W"};
constexpr Parameter height{Kind::count, "H"};
constexpr Parameter glyph{Kind::glyph, "C"};
constexpr Parameter words{Kind::words, "\"words\""};

constexpr std::array<std::string_view, 2> scopes = {"", "mine"};
constexpr Parameter scope{Kind::choice, "mine", true, scopes};

/// In the order of Verb.
std::vector<CommandSpec> make_table() {
    using namespace tools;
    // clang-format off
    return {
        {Verb::put, "put", {x, y, glyph}, put, "Write one cell"},
        {Verb::row, "row", {y, glyph}, row, "Fill a whole row"},
        {Verb::col, "col", {x, glyph}, col, "Fill a whole column"},
        {Verb::rect, "rect", {x1, y1, x2, y2, glyph}, rect, "Fill a rectangle"},
        {Verb::fill, "fill", {x, y, glyph}, flood_fill, "Flood the connected equal cells"},
        {Verb::text, "text", {x, y, words}, text, "Write text; \\n starts the next row"},
        {Verb::clear, "clear", {}, clear, "Make every cell blank"},
        {Verb::new_canvas, "new", {width, height}, new_canvas, "Start a new canvas"},
        {Verb::new_letter_canvas, "I", {width, height}, new_canvas, "Start a new canvas of O"},
        {Verb::inc, "inc", {x, y}, shift_ascii, "Change a cell to the next ASCII character"},
        {Verb::dec, "dec", {x, y}, shift_ascii, "Change a cell to the previous ASCII character"},
        {Verb::upper, "upper", {x, y}, change_case, "Make a letter a capital"},
        {Verb::lower, "lower", {x, y}, change_case, "Make a letter small"},
        {Verb::undo, "undo", {scope}, nullptr, "Take back the room's last step, or yours"},
        {Verb::redo, "redo", {scope}, nullptr, "Bring back the room's last undone step, or yours"},
    };
    // clang-format on
}

Result<> check_number(const Parameter& parameter, int number) {
    const bool fits = parameter.kind == Kind::choice
                          ? number >= 0 && number < std::ssize(parameter.choices)
                          : number >= -max_coordinate && number <= max_coordinate;
    if (!fits) return fail("{} cannot be {}", parameter.name, number);
    return {};
}

}  // namespace

std::string CommandSpec::usage() const {
    std::string line(word);
    for (const Parameter& parameter : parameters) {
        line += parameter.optional ? " [" : " ";
        line += parameter.name;
    }
    line.append(std::ranges::count(parameters, true, &Parameter::optional), ']');
    return line;
}

bool CommandSpec::takes(Parameter::Kind kind) const {
    return std::ranges::find(parameters, kind, &Parameter::kind) != parameters.end();
}

std::span<const CommandSpec> command_table() {
    static const std::vector<CommandSpec> table = make_table();
    return table;
}

const CommandSpec* find_command(Verb verb) {
    const auto table = command_table();
    const std::size_t index = static_cast<std::size_t>(verb) - 1;
    return index < table.size() ? &table[index] : nullptr;
}

const CommandSpec* find_command(std::string_view word) {
    const auto table = command_table();
    const auto found = std::ranges::find(table, word, &CommandSpec::word);
    return found != table.end() ? &*found : nullptr;
}

Result<> check_arguments(const Command& command) {
    const CommandSpec* spec = find_command(command.verb);
    if (spec == nullptr)
        return fail("there is no command number {}", static_cast<int>(command.verb));
    if (command.text.size() > max_text_bytes) {
        return fail("the text has {} bytes, and the limit is {}", command.text.size(),
                    max_text_bytes);
    }
    if (!is_utf8(command.text)) return fail("{} is not UTF-8", quoted_excerpt(command.text));

    std::size_t used = 0;
    bool takes_text = false;
    for (const Parameter& parameter : spec->parameters) {
        takes_text = takes_text || !parameter.is_number();
        if (!parameter.is_number()) continue;
        if (used == command.numbers.size()) {
            if (parameter.optional) break;
            return fail("{} is missing; write {}", parameter.name, spec->usage());
        }
        HANJI_TRY(check_number(parameter, command.numbers[used++]));
    }
    if (used < command.numbers.size() || (!takes_text && !command.text.empty())) {
        return fail("too many arguments; write {}", spec->usage());
    }
    return {};
}

Result<Diff> draw(const Canvas& canvas, const Command& command) {
    HANJI_TRY(check_arguments(command));
    const CommandSpec& spec = *find_command(command.verb);
    if (spec.draw == nullptr) return fail("{} draws nothing by itself", spec.word);
    return spec.draw(canvas, command);
}

}  // namespace hanji
