#pragma once

#include <functional>
#include <string>

#include "client/sync/room_view.hpp"

namespace hanji {

struct SessionOptions {
    /// Steps belong to this name.
    std::string name;
    /// Once a command is refused, have the room refuse all later ones.
    bool strict = false;
    /// Show pending edits in the canvas at once.
    bool predict = false;
    /// Keep track of who is here, and of their cursors.
    bool presence = false;
    /// Only read the log: do not create the room, follow its canvas or appear in it.
    bool archive_only = false;
    /// With `archive_only`: create the room all the same.
    bool creates_room = false;
    /// Follow the canvas, but never edit, and take no name in the room.
    bool watch_only = false;
    /// Chooses the entries that become events. By default none does.
    std::function<bool(const Entry&)> reports;
    /// Where the room settled the last edit of an earlier session. If it has lost that place, there
    /// is a Rewound event.
    RoomPosition acknowledged;
};

}  // namespace hanji
