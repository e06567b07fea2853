#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/audience/copy_guard.hpp"
#include "server/peer/hello.hpp"

namespace hanji::server {

/// Who has been let into a room, and by which invite.
class Members {
public:
    /// See RoomAccess.
    explicit Members(std::uint32_t void_up_to) : void_up_to_(void_up_to) {}

    /// Fails if the invite has been revoked since it was checked.
    Result<> check(const Hello& hello) const;
    PeerId add(const Hello& hello);
    void remove(PeerId id);

    /// The peer must be a member.
    const Grant& grant_of(PeerId id) const { return members_.at(id).grant; }
    CopyGuard& copy_guard_of(PeerId id) { return members_.at(id).copy_guard; }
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
        CopyGuard copy_guard;
    };

    std::map<PeerId, Member> members_;
    std::map<ClientId, PeerId> peer_of_client_;
    PeerId last_id_ = 0;
    std::set<std::uint32_t> revoked_;
    std::uint32_t void_up_to_;
};

}  // namespace hanji::server
