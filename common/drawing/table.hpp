#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/canvas/canvas.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

/// One argument of a command, as a script writes it.
struct Parameter {
    enum class Kind : std::uint8_t {
        coordinate,  ///< In `numbers`, less one.
        count,       ///< In `numbers`.
        choice,      ///< In `numbers`, as an index into `choices`.
        glyph,       ///< In `text`.
        words,       ///< In `text`.
        name,        ///< In `text`. It is one word, or stands in quotes.
        when,        ///< In `when`.
    };

    Kind kind;
    std::string_view name;
    /// It may be left out, along with all that follow it.
    bool optional = false;
    /// An empty word can only be chosen by leaving the argument out.
    std::span<const std::string_view> choices;

    bool is_number() const { return kind <= Kind::choice; }
};

/// In a protected room, only owners may give a command that reaches the whole room.
enum class Reach : std::uint8_t { part, room };

/// A row of the command table, from which parsing, checking, help and completion all come.
struct CommandSpec {
    using Draw = Result<Diff> (*)(const Canvas&, const Command&);

    Verb verb;
    std::string_view word;
    std::vector<Parameter> parameters;
    /// Null for commands that only a room can resolve.
    Draw draw;
    std::string_view summary;
    Reach reach = Reach::part;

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

/// The writes that a drawing command makes on `canvas`, or why it is refused.
Result<Diff> draw(const Canvas& canvas, const Command& command);

}  // namespace hanji
