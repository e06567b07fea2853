#include "server/sequencer/limits.hpp"

#include "common/wire/canvas_codec.hpp"
#include "proto/command.pb.h"

namespace hanji::server {

Result<> SequencerLimits::check(const proto::Command& message, std::size_t room_bytes) const {
    if (room_bytes >= stored_bytes) {
        return fail(
            ErrorKind::full,
            "the room has reached its limit of {} bytes; hanji fork --no-history makes a small "
            "copy",
            stored_bytes);
    }
    if (message.text().size() > text_bytes) {
        return fail("the text has {} bytes, and this server's limit is {}", message.text().size(),
                    text_bytes);
    }
    if (message.has_block() && unpacked_size(message.block()) > unpacked_bytes) {
        return fail("the block unpacks to more than this server's limit of {} bytes",
                    unpacked_bytes);
    }
    return {};
}

}  // namespace hanji::server
