#pragma once

#include "server/peer/hello.hpp"
#include "server/peer/inbox.hpp"
#include "server/sequencer/pending_restore.hpp"
#include "server/sequencer/rate_limit.hpp"

namespace hanji::server {

/// The sequencer's view of one connection.
struct Sender {
    PeerId id = 0;
    // From its Hello.
    ClientId client = 0;
    std::string name;
    Role role = Role::viewer;
    bool strict = false;

    Inbox inbox;
    RateLimit rate;
    /// A message whose commands may take several turns, or null.
    std::shared_ptr<const proto::ClientMessage> commands;
    int commands_done = 0;
    std::unique_ptr<PendingRestore> restore;

    /// It is in one of the sequencer's queues, or is having its turn.
    bool is_queued = false;
    /// Its last turn on another thread took long.
    bool is_slow = false;
};

}  // namespace hanji::server
