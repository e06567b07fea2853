#include "server/room/members.hpp"

#include "common/text/names.hpp"

namespace hanji::server {

Result<> Members::check(const Hello& hello) const {
    const std::uint32_t invite = hello.grant.invite;
    if (!hello.grant.is_operator && invite <= access_.void_up_to)
        return fail(ErrorKind::forbidden, "the invite was for an earlier room of this name");
    const bool was_gone =
        invite != 0 && invite <= access_.last_invite && !access_.invites.contains(invite);
    if (was_gone || revoked_.contains(invite))
        return fail(ErrorKind::forbidden, "your invite has been revoked");
    return {};
}

PeerId Members::add(const Hello& hello) {
    members_.emplace(++last_id_,
                     Member{hello.only_reads() ? "" : hello.name, hello.client, hello.grant});
    return peer_of_client_[hello.client] = last_id_;
}

void Members::remove(PeerId id) {
    const auto left = members_.extract(id);
    if (left && peer_of(left.mapped().client) == id) peer_of_client_.erase(left.mapped().client);
}

std::optional<PeerId> Members::peer_of(ClientId client) const {
    const auto found = peer_of_client_.find(client);
    return found != peer_of_client_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<PeerId> Members::named(const std::string& name) const {
    std::vector<PeerId> found;
    for (const auto& [id, member] : members_) {
        if (!name.empty() && is_same_person(member.name, name)) found.push_back(id);
    }
    return found;
}

std::vector<PeerId> Members::revoke(std::uint32_t invite) {
    revoked_.insert(invite);
    std::vector<PeerId> holders;
    for (const auto& [id, member] : members_) {
        if (member.grant.invite == invite) holders.push_back(id);
    }
    return holders;
}

}  // namespace hanji::server
