#pragma once

#include "server/history/room_writes.hpp"

// What a change must do to the cells that lie hidden in the undo window.
namespace hanji::server {

/// Inserts and deletes the main plane's rows and columns on the blank planes that the change leaves
/// out, such as those of a removed layer. What undo brings back there is then in its place.
void shift_idle_planes(const RoomWrites& writes, const Artwork& before, ArtworkChange& change);

/// What growing uncovers must be blank, and so must a layer or a frame that comes back. So this
/// writes blanks over any cells that lie hidden there. It writes only over those, so that undoing a
/// shrink still restores the cells that it cut off.
void cover_hidden_cells(const RoomWrites& writes, const Artwork& before, ArtworkChange& change);

}  // namespace hanji::server
