#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/canvas/canvas.hpp"
#include "common/drawing/edit.hpp"

namespace hanji {

/// One argument of a command, as a script writes it.
struct Parameter {
    enum class Kind : std::uint8_t {
        coordinate,  ///< In `numbers`, less one.
        count,       ///< In `numbers`.
        choice,      ///< In `numbers`, as an index into `choices`.
        flag,        ///< As a choice, but it may be left out before others, which chooses 0.
        glyph,       ///< In `text`.
        words,       ///< In `text`.
        name,        ///< In `text`. It is one word, or stands in quotes.
        label,       ///< As a name, but it may be left out before flags.
        when,        ///< In `when`.
        box,         ///< In `boxes`.
        boxes,       ///< In `boxes`: one or more.
    };

    Kind kind;
    std::string_view name;
    /// It may be left out, along with all that follow it.
    bool optional = false;
    /// An empty word can only be chosen by leaving the argument out.
    std::span<const std::string_view> choices;

    bool is_number() const { return kind <= Kind::flag; }
    bool is_text() const { return kind >= Kind::glyph && kind <= Kind::label; }
};

/// In a protected room, only owners may give a command that reaches the whole room.
enum class Reach : std::uint8_t { part, room };

/// A row of the command table, from which parsing, checking, help and completion all come.
struct CommandSpec {
    using Draw = Result<Diff> (*)(const Canvas&, const Command&);
    /// For the commands that move cells or change shapes.
    using Rearrange = Result<Edit> (*)(const Canvas&, const Command&);

    Verb verb;
    std::string_view word;
    std::vector<Parameter> parameters;
    /// Null for commands that only a room can resolve.
    std::variant<std::nullptr_t, Draw, Rearrange> function;
    std::string_view summary;
    Reach reach = Reach::part;

    bool draws() const { return !std::holds_alternative<std::nullptr_t>(function); }
    /// Such as "put X Y C".
    std::string usage() const;
    bool takes(Parameter::Kind kind) const;
};

std::span<const CommandSpec> command_table();

/// Null if no command has that number.
const CommandSpec* find_command(Verb verb);
const CommandSpec* find_command(std::string_view word);

/// Whether the command table marks it so. An undo or redo of one's own steps never counts.
bool reaches_whole_room(const Command& command);

/// Succeeds if the command has the arguments that its verb takes, within their limits.
Result<> check_arguments(const Command& command);

/// Whether the command came after the first release, with the capability `diagrams`.
constexpr bool is_diagram_command(Verb verb) {
    return verb >= Verb::node && verb <= Verb::tidy;
}

/// Whether the command needs the capability `studio`.
inline bool is_studio_command(const Command& command) {
    return command.verb >= Verb::layer || command.destination != Destination{} ||
           command.brush != Brush{};
}

/// What a drawing command does to `canvas`, or why it is refused.
Result<Edit> edit_of(const Canvas& canvas, const Command& command);
/// Only its writes.
Result<Diff> draw(const Canvas& canvas, const Command& command);

}  // namespace hanji
