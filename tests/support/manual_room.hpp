#pragma once

#include <list>
#include <memory>

#include "client/sync/session.hpp"
#include "server/kinds/kinds.hpp"
#include "server/room/room.hpp"
#include "server/store/memory_store.hpp"

namespace hanji {

/// A real room and real sessions, joined without threads, sockets or a clock, so that a test
/// decides when each byte moves and each commit lands.
class ManualRoom {
public:
    struct Member {
        Session session;
        /// 0 while it is not connected.
        server::PeerId peer = 0;
        /// It reads nothing.
        bool stalled = false;
    };

    explicit ManualRoom(server::RoomLimits limits = {},
                        server::RoomKinds kinds = server::room_kinds());

    Member& join(const std::string& name, SessionOptions options = {});
    Result<> connect(Member& member);
    void disconnect(Member& member);

    /// Gives the room what members have sent, and lets it work.
    void deliver_to_room();
    /// Saves the room's next commit, if it has one. With `failure`, the store refuses it.
    bool commit(const std::string& failure = "");
    /// Gives the members what the room has for them. Returns the bytes moved.
    std::size_t deliver_to_members();
    /// Does all three until nothing is left to do.
    void settle();
    /// Runs script lines as `member`, and settles.
    void run(Member& member, std::string_view script);

    /// Drops all that is not in the store, and every connection.
    void crash();
    /// Crashes, connects every member again, and settles.
    void restart();

    server::Room& room() { return *room_; }
    server::MemoryStore store{1};
    Time now = time_from_ms(1'700'000'000'000);

private:
    server::RoomLimits limits_;
    server::RoomKinds kinds_;
    std::unique_ptr<server::Room> room_;
    std::list<Member> members_;
};

/// The reasons of the refusals among the session's events, a line each.
std::string take_refusals(Session& session);

}  // namespace hanji
