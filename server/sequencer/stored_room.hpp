#pragma once

#include "server/sequencer/journal.hpp"

namespace hanji::server {

/// What a store holds of a room.
struct StoredRoom {
    std::uint64_t id = 0;
    Journal journal;
    ClientRecords clients;
    std::size_t stored_bytes = 0;

    static Result<StoredRoom> load(Store& store, const JournalLimits& limits, RoomKinds kinds);
};

}  // namespace hanji::server
