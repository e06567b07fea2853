#pragma once

#include <functional>

#include "server/history/room_writes.hpp"
#include "server/history/switching.hpp"

namespace hanji::server {

/// An undo, a redo or a revert, whose ordinary writes have been switched.
struct RoomSwitch {
    RoomWrites::Regions changed;
    /// A plane as it was before the switch.
    std::function<Canvas(PlaneId)> plane_before;
    /// Takes a plane's stages back or forward.
    std::function<Result<>(Switching&)> switch_stages;
    /// Only rows and columns that come or go change the size.
    bool keeps_size = false;
    std::optional<Resizing> undone_resizing;
};

/// Carries the switch out on every plane that it bears on, and gives them one size. Its stages go
/// into the newest entry, which must be empty. After a failure, call RoomWrites::clear_newest().
Result<ArtworkChange> switch_planes(RoomWrites& writes, RoomSwitch plan);

}  // namespace hanji::server
