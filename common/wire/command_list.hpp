#pragma once

#include <span>

#include "common/base/result.hpp"
#include "common/canvas/dot_run.hpp"
#include "common/drawing/command.hpp"

// The commands of one message. The last of them may be dots, which are sent column by column.
namespace hanji {

namespace proto {
class Command;
class Commands;
}  // namespace proto

/// What tells one of a message's dots from the others.
struct DotArguments {
    Point place;
    char32_t code_point = 0;
};

bool can_be_dot(const Command& command);
/// Whether it can be a dot, and differs from `model` in no more than its arguments.
bool is_like_dot(const Command& model, const Command& command);
/// Requires can_be_dot(command).
DotArguments arguments_of_dot(const Command& command);
void set_arguments(const DotArguments& dot, Command& command);
/// Ends the message with dots that are like `model`. No command may be added after them.
void set_dots(const Command& model, std::span<const DotArguments> dots, proto::Commands& message);

/// Checks that the dots are well-formed, which everything below requires of a message.
Result<> check_shape(const proto::Commands& message);
int count_commands(const proto::Commands& message);
void drop_first_commands(int count, proto::Commands& message);

/// Decodes the commands of a message, which must outlast it.
class CommandReader {
public:
    explicit CommandReader(const proto::Commands& message) : message_(message) {}

    /// Null for a dot.
    const proto::Command* encoded(int index) const;
    /// It is valid until the next call.
    Result<const Command*> read(int index);
    /// If the command that was last read is a dot, the cells of up to `most` dots that follow it.
    /// They end before any that is no narrow glyph within `bounds`.
    DotRun read_next_dots(int most, Rect bounds) const;

private:
    const proto::Commands& message_;
    Command command_;
    /// The dot that `command_` is, or -1.
    int dot_ = -1;
};

}  // namespace hanji
