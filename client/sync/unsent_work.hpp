#pragma once

#include <vector>

#include "client/sync/room_view.hpp"

namespace hanji {

/// What a session leaves behind, for a later one to take up.
struct UnsentWork {
    /// Where its room was, in a form that only has to compare equal.
    std::string place;
    std::string name;
    std::uint64_t room_id = 0;
    RoomPosition acknowledged;

    /// With these, the room runs each of the commands once at most.
    std::uint64_t client_id = 0;
    Time sending_since;
    Ticket settled = 0;
    /// Those after `settled`. The room may have some of them already.
    std::vector<Command> commands;
    /// The canvas under them. It is blank if the session was killed while it was online.
    Canvas canvas;

    /// `under` with the commands drawn on it, whatever their layers and frames.
    Canvas picture_on(const Canvas& under) const;
};

}  // namespace hanji
