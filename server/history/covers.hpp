#pragma once

#include "server/history/room_writes.hpp"

namespace hanji::server {

/// What growing uncovers must be blank, and so must a layer or a frame that comes back. So this
/// writes blanks over any cells that lie hidden there. It writes only over those, so that undoing a
/// shrink still restores the cells that it cut off.
void cover_hidden_cells(const RoomWrites& writes, const Artwork& before, ArtworkChange& change);

}  // namespace hanji::server
