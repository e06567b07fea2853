#pragma once

#include "server/sequencer/journal.hpp"

namespace hanji::server {

/// Fills an empty store with entries of another room.
class RoomCopy {
public:
    static Result<RoomCopy> into(Store& store);

    /// The entries must come in order, from the first.
    Result<> add(const Entry& entry);
    /// Makes the picture the start of a room without a past.
    Result<> start_with(const Artwork& artwork, const std::string& author, Time now);
    Result<> finish() { return journal_.save_to(*store_, /*closing=*/true); }

private:
    RoomCopy(Store& store, Journal journal) : store_(&store), journal_(std::move(journal)) {}

    Store* store_;
    Journal journal_;
};

}  // namespace hanji::server
