#pragma once

#include <vector>

#include "common/wire/packets.hpp"
#include "server/peer/hello.hpp"

namespace hanji::server {

/// A room as its connections meet it. Whoever has the sockets feeds it their bytes, and sends what
/// pull() gives for each peer that it has woken. Calls about a peer that has left do nothing.
class RoomFront {
public:
    RoomFront() = default;
    RoomFront(const RoomFront&) = delete;
    RoomFront& operator=(const RoomFront&) = delete;
    virtual ~RoomFront() = default;

    virtual Result<PeerId> join(const Hello& hello, Time now) = 0;
    virtual void leave(PeerId id) = 0;

    /// Read the peer's socket only while this holds, to slow a fast sender down.
    virtual bool wants_input(PeerId id) const = 0;
    virtual void receive(PeerId id, std::string_view bytes) = 0;
    /// Call it every Pulse::tick_time. Returns the peers whose links are dead, which must leave().
    virtual std::vector<PeerId> tick() = 0;

    /// Some of the peers that may have output, or want input.
    virtual std::vector<PeerId> take_woken() = 0;
    virtual bool has_woken() const = 0;
    /// Appends the peer's next packets. Returns false if the connection is to end after them.
    virtual bool pull(PeerId id, std::vector<Packet>& packets) = 0;
};

}  // namespace hanji::server
