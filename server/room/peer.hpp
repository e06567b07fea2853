#pragma once

#include <memory>

#include "proto/wire.pb.h"
#include "server/audience/outbox.hpp"
#include "server/audience/roster.hpp"
#include "server/peer/hello.hpp"
#include "server/sequencer/restore_plan.hpp"

namespace hanji::server {

/// A room's view of one connection.
struct Peer {
    /// A message that may take several turns to carry out.
    struct Received {
        google::protobuf::Arena arena;
        proto::ClientMessage& message =
            *google::protobuf::Arena::CreateMessage<proto::ClientMessage>(&arena);
        int commands_done = 0;
    };

    /// The `restore` or `revert` that its later commands wait for.
    struct Waiting {
        enum class Stage : std::uint8_t { planned, reading, read };
        Stage stage = Stage::planned;
        RestorePlan plan;
        Result<> outcome;
    };

    PeerId id = 0;
    Hello hello;

    PacketReader input;
    std::unique_ptr<Received> received;
    std::shared_ptr<Waiting> waiting;
    /// Its input holds no further whole packet.
    bool starved = true;
    bool has_turn_queued = false;
    std::size_t jobs_running = 0;
    /// With a limit on the rate: when it has paid for the commands so far, and whether it waits for
    /// that.
    std::chrono::sys_time<std::chrono::microseconds> paid_until;
    bool throttled = false;

    Outbox outbox;
    /// The roster's packet that it was sent last.
    Packet presence;
    bool awake = false;
    /// The room has ended the connection, which gets nothing after this packet.
    Packet failure;
};

}  // namespace hanji::server
