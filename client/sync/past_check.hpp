#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "client/sync/room_view.hpp"

namespace hanji {

namespace proto {
class Reply;
class Request;
}  // namespace proto

/// Finds out whether a room's log still passes through places that a client has known. It does not
/// after an older copy, or another room, has taken its place.
class PastCheck {
public:
    using RequestId = std::uint64_t;

    /// `seen` is the newest place that the client had, with `canvas`, and `acknowledged` the one
    /// where its last edit was settled. `now` is that of the snapshot that it has just been given.
    PastCheck(RoomPosition seen, Canvas canvas, RoomPosition acknowledged, RoomPosition now,
              const std::function<RequestId(proto::Request)>& ask);

    /// Returns whether it has its answer. `take_reply` gives null until a reply has come.
    bool advance(const std::function<std::shared_ptr<proto::Reply>(RequestId)>& take_reply);
    /// Nothing if all is there.
    std::optional<Rewound> result() const;
    RoomPosition acknowledged() const { return acknowledged_.place; }

private:
    struct Question {
        RoomPosition place;
        std::optional<bool> is_in_log;
        RequestId request = 0;
    };

    Question seen_;
    Question acknowledged_;
    Canvas canvas_;
};

}  // namespace hanji
