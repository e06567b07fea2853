// The part of Room that answers requests and carries out owners' orders.

#include "common/text/unicode.hpp"
#include "server/audience/replies.hpp"
#include "server/room/peer.hpp"
#include "server/room/room.hpp"

namespace hanji::server {

void Room::reply(PeerId id, Packet packet) {
    Peer* asker = find(id);
    if (asker == nullptr) return;
    --asker->jobs_running;
    asker->outbox.post(std::move(packet), 0);
    wake(*asker);
}

void Room::handle_request(Peer& peer, const proto::Request& request) {
    if (request.has_sync()) {
        const Seq seq = feed_.head().seq;
        peer.outbox.post(sync_reply(request.id(), seq), seq);
        return wake(peer);
    }
    ++peer.jobs_running;
    if (request.has_order()) return handle_order(peer, request);
    jobs_.emplace_back([id = peer.id, request](Archive& archive) {
        return [id, packet = answer(request, archive)](Room& room) { room.reply(id, packet); };
    });
}

void Room::handle_order(Peer& peer, const proto::Request& request) {
    const auto answer_with = [&](const Result<std::string>& text) {
        reply(peer.id, text_reply(request.id(), text));
    };
    if (peer.hello.grant.role != Role::owner)
        return answer_with(fail(ErrorKind::forbidden, "only an owner of the room may do that"));
    const auto order = parse_order({request.order().word(), request.order().argument()});
    if (!order) return answer_with(fail(order.error()));
    if (const auto* kicked = std::get_if<order::Kick>(&*order))
        return answer_with(kick(kicked->name, peer.id));
    if (!administer_)
        return answer_with(fail("that needs a private server, or a file opened with --share"));

    jobs_.emplace_back([id = peer.id, request, order = *order, grant = peer.hello.grant,
                        administer = administer_](Archive&) {
        const auto decision = administer(order, grant);
        return [id, request_id = request.id(), decision](Room& room) {
            room.reply(id, text_reply(request_id, decision.map([](const Decision& made) {
                           return made.text;
                       })));
            if (decision) room.enforce(*decision);
        };
    });
}

Result<std::string> Room::kick(const std::string& name, PeerId by) {
    bool found = false;
    for (const auto& [id, peer] : peers_) {
        if (id == by || peer->hello.name != name) continue;
        found = true;
        dismiss(*peer, {"an owner has removed you from the room", ErrorKind::forbidden});
    }
    if (!found) return fail("nobody else named {} is here", quoted_excerpt(name));
    return "";
}

void Room::enforce(const Decision& decision) {
    // Decisions may come back from their threads in any order.
    if (decision.version >= policy_version_) policy_ = decision.policy;
    policy_version_ = std::max(policy_version_, decision.version);
    if (decision.revoked == 0) return;
    revoked_.insert(decision.revoked);
    for (const auto& [id, peer] : peers_) {
        if (peer->hello.grant.invite == decision.revoked)
            dismiss(*peer, {"your invite has been revoked", ErrorKind::forbidden});
    }
}

}  // namespace hanji::server
