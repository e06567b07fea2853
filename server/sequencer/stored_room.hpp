#pragma once

#include "server/sequencer/client_records.hpp"
#include "server/sequencer/journal.hpp"

namespace hanji::server {

/// What a store holds of a room.
struct StoredRoom {
    RoomInfo info;
    Journal journal;
    ClientRecords clients;
    std::size_t stored_bytes = 0;
    /// The entry that its stored statistics reach.
    Seq counted = 0;

    /// Fails as `full` if the memory budget cannot hold it.
    static Result<StoredRoom> load(Store& store, const JournalLimits& limits, RoomKinds kinds);
};

}  // namespace hanji::server
