#pragma once

#include "client/embed/rooms.hpp"

// Opening the room that a command names.
namespace hanji::cli {

/// As JoinedRoom::join(). If that takes long, it shows its progress on stderr, if that is a
/// terminal.
Result<JoinedRoom> join_room(const RoomPlace& room, ClientOptions options,
                             const std::optional<Sharing>& sharing = {});
/// As open_archive(), and says on stderr if edits may be missing from the room.
Result<std::shared_ptr<Archive>> open_log(const RoomPlace& room, std::stop_token stop = {});

}  // namespace hanji::cli
