#pragma once

#include "server/sequencer/rules.hpp"

// Each file of this folder has the rules of one kind of room.
namespace hanji::server {

const Rules& drawing_rules();
const Rules& omok_rules();

/// The kinds that Hanji's programs give to their servers.
RoomKinds room_kinds();

}  // namespace hanji::server
