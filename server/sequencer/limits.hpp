#pragma once

#include "common/wire/packets.hpp"
#include "server/sequencer/journal.hpp"

namespace hanji::proto {
class Command;
}

namespace hanji::server {

struct SequencerLimits {
    JournalLimits journal;
    std::size_t packet_bytes = max_client_packet_bytes;
    /// The memory that a command's block may take.
    std::size_t unpacked_bytes = std::size_t{256} << 20;
    std::size_t text_bytes = max_text_bytes;
    /// A room of this size takes no more entries.
    std::size_t stored_bytes = std::size_t{4} << 30;
    /// From one connection. 0 is no limit.
    std::size_t commands_per_second = 0;
    /// Even a full room stores that a command was refused, though not why. A service needs that,
    /// since a node that was cut off may send a command again long after its client has heard.
    bool stores_every_outcome = false;
    /// Tells how much work a turn has done. Without it, turns end by their count of commands alone.
    std::function<std::chrono::microseconds()> stopwatch;

    /// Whether a room that takes `room_bytes` on disk may have another entry.
    Result<> check_room(std::size_t room_bytes) const;
    /// Whether the command may be decoded.
    Result<> check_block(const proto::Command& message) const;
    Result<> check_text(const Command& command) const;
};

}  // namespace hanji::server
