#pragma once

#include "server/sequencer/journal.hpp"

namespace hanji::server {

/// What a store holds of a room.
struct StoredRoom {
    RoomInfo info;
    Journal journal;
    ClientRecords clients;
    std::size_t stored_bytes = 0;

    static Result<StoredRoom> load(Store& store, const JournalLimits& limits, RoomKinds kinds);
};

}  // namespace hanji::server
