#pragma once

#include "client/sync/room_view.hpp"

namespace hanji {

/// What a screen needs of its room. No call waits. A Session is one, and so is a Client, which
/// adds a socket and a thread.
class RoomHandle {
public:
    virtual ~RoomHandle() = default;

    virtual RoomView view() const = 0;
    /// What has happened since the last call, oldest first.
    virtual std::vector<RoomEvent> take_events() = 0;
    /// Queues a command, which will run exactly once or come back as a Refusal event. Fails if it
    /// is malformed, if too many are pending, or if the session has ended.
    virtual Result<Ticket> try_send(Command command) = 0;
    virtual void move_cursor(CursorPlace cursor) = 0;
    /// For the host of a shared canvas: tells the guests of its file.
    virtual void describe_file(const SharedFile& file) = 0;

protected:
    RoomHandle() = default;
    RoomHandle(RoomHandle&&) noexcept = default;
    RoomHandle& operator=(RoomHandle&&) noexcept = default;
};

}  // namespace hanji
