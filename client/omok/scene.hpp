#pragma once

#include <algorithm>

#include "client/sync/room_view.hpp"
#include "common/omok/match.hpp"

namespace hanji::omok {

/// The game at one moment, as the people at this keyboard see it.
struct Scene {
    /// One name, or two.
    std::vector<std::string> names_here;
    RoomView room;
    Match match;
    Time now;
    Size screen;

    bool is_here(std::size_t seat) const {
        return std::ranges::any_of(
            names_here, [&](const std::string& name) { return match.seat_of(name) == seat; });
    }
    bool is_seated() const { return is_here(0) || is_here(1); }
    bool shares_keyboard() const { return names_here.size() > 1; }
    bool is_online() const { return room.connection == Connection::online; }
};

}  // namespace hanji::omok
