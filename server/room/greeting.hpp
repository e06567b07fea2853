#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/room/clients.hpp"

namespace hanji::server {

/// A client's first message, checked. See Hello in proto/wire.proto.
struct Greeting {
    std::string room;
    std::string name;
    ClientId client = 0;
    bool strict = false;
    bool wants_presence = false;
    bool archive_only = false;

    std::uint64_t room_id = 0;
    Position position;
    std::uint64_t settled = 0;
    std::optional<Time> sending_since;

    static Result<Greeting> parse(std::string_view frame);
};

}  // namespace hanji::server
