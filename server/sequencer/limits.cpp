#include "server/sequencer/limits.hpp"

#include "common/wire/canvas_codec.hpp"
#include "proto/command.pb.h"

namespace hanji::server {

Result<> SequencerLimits::check_room(std::size_t room_bytes) const {
    if (room_bytes < stored_bytes) return {};
    return fail(
        ErrorKind::full,
        "the room has reached its limit of {} bytes; hanji fork --no-history makes a small copy",
        stored_bytes);
}

Result<> SequencerLimits::check_block(const proto::Command& message) const {
    if (unpacked_size(message.block()) <= unpacked_bytes) return {};
    return fail("the block unpacks to more than this server's limit of {} bytes", unpacked_bytes);
}

Result<> SequencerLimits::check_text(const Command& command) const {
    if (command.text.size() <= text_bytes) return {};
    return fail("the text has {} bytes, and this server's limit is {}", command.text.size(),
                text_bytes);
}

}  // namespace hanji::server
