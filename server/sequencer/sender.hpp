#pragma once

#include <memory>

#include "common/wire/packets.hpp"
#include "proto/wire.pb.h"
#include "server/peer/hello.hpp"
#include "server/sequencer/restore_plan.hpp"

namespace hanji::server {

/// The sequencer's view of one connection.
struct Sender {
    /// A message that may take several turns to carry out.
    struct Received {
        google::protobuf::Arena arena;
        proto::ClientMessage& message =
            *google::protobuf::Arena::CreateMessage<proto::ClientMessage>(&arena);
        int commands_done = 0;
    };

    /// The `restore` or `revert` that its later commands wait for.
    struct Restore {
        enum class Stage : std::uint8_t { planned, reading, read };
        Stage stage = Stage::planned;
        RestorePlan plan;
        Result<> outcome;
    };

    PeerId id = 0;
    // From its Hello.
    ClientId client = 0;
    std::string name;
    Role role = Role::viewer;
    bool strict = false;
    bool only_reads = false;

    PacketReader input;
    std::unique_ptr<Received> received;
    std::shared_ptr<Restore> restore;
    /// Its input holds no further whole packet.
    bool needs_input = true;
    bool has_turn_queued = false;
    /// For the rate limit: each command moves this time forward, and the sender is throttled while
    /// it lies in the future.
    std::chrono::sys_time<std::chrono::microseconds> allowed_at;
    bool throttled = false;
};

}  // namespace hanji::server
