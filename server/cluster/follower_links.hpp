#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "server/room/room.hpp"

namespace hanji::proto {
class FollowerMessage;
}

namespace hanji::server {

/// The owner's end of the links to a room's followers; see proto/cluster.proto. Its peers are the
/// links. Each gets the log once, and carries any number of members, who are peers of the room.
class FollowerLinks final : public RoomFront {
public:
    FollowerLinks(Room& room, AudienceLimits limits) : room_(room), limits_(limits) {}

    /// An earlier link of the same follower ends.
    Result<PeerId> join(const Hello& hello, Time now) override;
    void leave(PeerId id) override;

    /// A follower bounds what each member has under way, so its link is always read.
    bool wants_input(PeerId id) const override;
    void receive(PeerId id, std::string_view bytes) override;
    std::vector<PeerId> tick() override { return room_.tick(); }

    std::vector<PeerId> take_woken() override;
    bool has_woken() const override { return !woken_.empty() || room_.has_woken(); }
    bool pull(PeerId id, std::vector<Packet>& packets) override;

private:
    /// A follower's number for a connection, which stays the same when it dials again.
    using MemberId = std::uint64_t;

    struct Link {
        ClientId follower = 0;
        /// How far it has been sent the log.
        Position position;
        PacketReader input;
        std::map<MemberId, PeerId> members;
        std::set<MemberId> woken_members;
        /// Packets for members that are still to be sent.
        std::string output;
        /// Null unless it has ended.
        Packet failure;
    };

    struct Route {
        PeerId link = 0;
        MemberId member = 0;
    };

    Result<> read_messages(PeerId id, Link& link);
    void add_member(PeerId id, Link& link, const proto::FollowerMessage& message);
    void remove_member(Link& link, MemberId member);
    void remove_members(Link& link);
    void end(PeerId id, Link& link, const Error& cause);
    void send_to_member(Link& link, MemberId member, const Packet& packet) const;

    Room& room_;
    AudienceLimits limits_;
    std::map<PeerId, Link> links_;
    /// For each of the room's peers that is no link.
    std::unordered_map<PeerId, Route> routes_;
    std::set<PeerId> woken_;
};

}  // namespace hanji::server
