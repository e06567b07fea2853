#pragma once

#include "common/base/result.hpp"
#include "common/drawing/command.hpp"

// The commands of one message. The last of them may be dots, which are sent column by column.
namespace hanji {

namespace proto {
class Command;
class Commands;
}  // namespace proto

/// Whether both can be among the same dots.
bool are_like_dots(const Command& a, const Command& b);
/// It must be like the message's other dots. No command but a dot may follow.
void add_dot(const Command& command, proto::Commands& message);

/// The functions below rely on this.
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

private:
    const proto::Commands& message_;
    Command command_;
    bool has_model_ = false;
};

}  // namespace hanji
