#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/peer/hello.hpp"

namespace hanji::server {

/// Who has been let into a room, and by which invite.
class Members {
public:
    explicit Members(RoomAccess access) : access_(std::move(access)) {}

    /// Fails if the invite has been revoked since it was checked.
    Result<> check(const Hello& hello) const;
    PeerId add(const Hello& hello);
    void remove(PeerId id);

    /// The peer must be a member.
    const Grant& grant_of(PeerId id) const { return members_.at(id).grant; }
    /// The newest connection of that client.
    std::optional<PeerId> peer_of(ClientId client) const;
    std::vector<PeerId> named(const std::string& name) const;

    /// Keeps the invite's holders out from now on, and returns those who are in.
    std::vector<PeerId> revoke(std::uint32_t invite);

private:
    struct Member {
        std::string name;
        ClientId client = 0;
        Grant grant;
    };

    std::map<PeerId, Member> members_;
    std::map<ClientId, PeerId> peer_of_client_;
    PeerId last_id_ = 0;
    /// As it was when the room was loaded, and the invites that have been revoked since.
    RoomAccess access_;
    std::set<std::uint32_t> revoked_;
};

}  // namespace hanji::server
