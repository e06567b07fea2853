#include "common/wire/command_codec.hpp"

#include <limits>

#include "common/wire/canvas_codec.hpp"
#include "proto/command.pb.h"

namespace hanji {

void encode(const Command& command, proto::Command& message) {
    message.set_verb(static_cast<proto::Verb>(command.verb));
    message.mutable_numbers()->Add(command.numbers.begin(), command.numbers.end());
    if (!command.text.empty()) message.set_text(command.text);
    if (command.pen != Style{}) encode(command.pen, *message.mutable_pen());
    if (!command.when.empty()) message.set_when(command.when);
    message.set_step(command.step_token);
    if (command.block) encode(*command.block, *message.mutable_block());
}

std::size_t encoded_size(const Command& command) {
    constexpr std::size_t usual_bytes = 16;
    if (!command.block) return usual_bytes + command.text.size();
    proto::Command message;
    encode(command, message);
    return message.ByteSizeLong();
}

Result<> decode(const proto::Command& message, Command& command) {
    const int verb = message.verb();
    if (verb < 0 || verb > std::numeric_limits<std::underlying_type_t<Verb>>::max()) {
        return fail("there is no command number {}", verb);
    }
    if (std::cmp_greater(message.numbers_size(), Command::max_numbers)) {
        return fail("a command has at most {} numbers", Command::max_numbers);
    }
    command.verb = static_cast<Verb>(verb);
    command.numbers.assign(message.numbers().begin(), message.numbers().end());
    command.text = message.text();
    command.when = message.when();
    command.step_token = message.step();
    HANJI_ASSIGN(command.pen, decode(message.pen()));
    command.block.reset();
    if (message.has_block()) {
        HANJI_ASSIGN(Canvas block, decode(message.block()));
        command.block = std::make_shared<const Canvas>(std::move(block));
    }
    return {};
}

}  // namespace hanji
