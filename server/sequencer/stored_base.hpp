#pragma once

#include "server/history/room_writes.hpp"
#include "server/store/store.hpp"

namespace hanji::server {

void save_base(const RoomBase& base, Commit& commit);

/// A room that has stored none has the base of a new room.
Result<RoomBase> load_base(const StoredState& state, TilePool& pool);

}  // namespace hanji::server
