#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/log/sealed.hpp"
#include "common/wire/capabilities.hpp"
#include "server/peer/grant.hpp"

namespace hanji::server {

/// Names one client, across its connections.
using ClientId = std::uint64_t;
/// Names one connection to a room. No id is used twice.
using PeerId = std::uint64_t;

/// A client's first message, checked. See Hello in proto/wire.proto.
struct Hello {
    std::string room;
    std::string name;
    ClientId client = 0;
    bool strict = false;
    bool wants_presence = false;
    bool archive_only = false;
    bool watch_only = false;
    bool wants_room_made = false;
    bool lists_rooms = false;
    bool uploads_room = false;
    Capabilities capabilities;
    /// Secrets, which are cleared once they have given the grant.
    std::string token;
    std::string identity;
    std::string node_secret;
    Grant grant;
    /// It is the link of a node that follows the room.
    bool is_node = false;
    /// The connection is to a follower, which shows it the room. This is its id in Presence.
    std::optional<PeerId> forwarded_as;

    std::uint64_t room_id = 0;
    Position position;
    std::uint64_t settled = 0;
    std::optional<Time> sending_since;

    /// It neither edits nor appears in the room, so it takes no name.
    bool only_reads() const { return archive_only || watch_only; }
    /// It has been in the room before, and has lost its connection.
    bool is_returning() const { return room_id != 0; }
    bool creates_room() const { return wants_room_made && grant.is_operator && !is_returning(); }

    static Result<Hello> parse(std::string_view packet);
};

}  // namespace hanji::server
