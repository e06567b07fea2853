#include "server/cluster/forwarder.hpp"

#include "common/wire/packets.hpp"
#include "proto/cluster.pb.h"

namespace hanji::server {

Forwarder::Member* Forwarder::find(PeerId id) {
    const auto found = members_.find(id);
    return found == members_.end() ? nullptr : &found->second;
}

const Forwarding* Forwarder::forwarding_of(PeerId id) const {
    const auto found = members_.find(id);
    return found == members_.end() ? nullptr : found->second.forwarding.get();
}

Forwarding& Forwarder::forwarding_of(Member& member) {
    if (!member.forwarding) member.forwarding = std::make_unique<Forwarding>(member.hello.settled);
    return *member.forwarding;
}

void Forwarder::send(PeerId id, proto::FollowerMessage& message) {
    message.set_member(id);
    if (is_linked_) append_packet(output_, message);
}

void Forwarder::send(PeerId id, std::string_view client_message) {
    proto::FollowerMessage message;
    message.set_message(client_message.data(), client_message.size());
    send(id, message);
}

void Forwarder::add(PeerId id, const Hello& hello, Time now) {
    announce(id, members_[id] = {hello, now});
}

void Forwarder::announce(PeerId id, const Member& member) {
    const Hello& hello = member.hello;
    const Forwarding* forwarding = member.forwarding.get();
    proto::FollowerMessage message;
    proto::FollowerMessage::Join& join = *message.mutable_join();
    join.set_name(hello.name);
    join.set_client_id(hello.client);
    join.set_strict(hello.strict);
    join.set_only_reads(hello.only_reads());
    join.set_role(static_cast<std::uint32_t>(hello.grant.role));
    join.set_is_operator(hello.grant.is_operator);
    join.set_invite(hello.grant.invite);
    // Not what this follower has heard: if it dies, the client will ask the room for the rest.
    join.set_settled(forwarding != nullptr ? forwarding->confirmed() : hello.settled);
    const bool sends_again = forwarding != nullptr && !forwarding->empty();
    join.set_sending_since_ms(
        to_ms(hello.sending_since.value_or(sends_again ? member.joined : Time{})));
    send(id, message);

    if (member.cursor || member.shared_file) moved_.insert(id);
    if (forwarding == nullptr) return;
    for (const std::string& unanswered : forwarding->unanswered()) send(id, unanswered);
}

void Forwarder::remove(PeerId id, bool said_goodbye) {
    Member* member = find(id);
    if (member == nullptr || std::exchange(member->has_left, true)) return;
    member->said_goodbye = said_goodbye;
    const std::size_t bytes = member->forwarding ? member->forwarding->bytes() : 0;
    if (departed_bytes_ + bytes > max_departed_bytes) {
        // None of it has been acknowledged. The room must remember which part has run.
        member->forwarding.reset();
        member->said_goodbye = false;
    } else {
        departed_bytes_ += member->departed_bytes = bytes;
    }
    finish_leaving(id, *member);
}

void Forwarder::finish_leaving(PeerId id, const Member& member) {
    if (!member.has_left || (member.forwarding && !member.forwarding->empty())) return;
    // After a Goodbye, the room would run a client's commands anew. If it has sent some on an
    // earlier connection, a node that was cut off may still hold them.
    if (member.said_goodbye && !member.hello.is_returning() && !member.hello.sending_since) {
        proto::ClientMessage goodbye;
        goodbye.mutable_goodbye();
        send(id, goodbye.SerializeAsString());
    } else {
        proto::FollowerMessage message;
        message.mutable_leave();
        send(id, message);
    }
    forget(id);
}

void Forwarder::forget(PeerId id) {
    if (const auto member = members_.extract(id)) departed_bytes_ -= member.mapped().departed_bytes;
    moved_.erase(id);
}

void Forwarder::send_commands(PeerId id, const proto::Commands& commands,
                              std::string_view message) {
    Member* member = find(id);
    if (member != nullptr && forwarding_of(*member).add_commands(commands, message))
        send(id, message);
}

void Forwarder::send_order(PeerId id, std::uint64_t request_id, std::string_view message) {
    Member* member = find(id);
    if (member == nullptr) return;
    forwarding_of(*member).add_order(request_id, message);
    send(id, message);
}

void Forwarder::send_cursor(PeerId id, CursorPlace cursor) {
    Member* member = find(id);
    if (member == nullptr) return;
    member->cursor = cursor;
    moved_.insert(id);
}

void Forwarder::send_shared_file(PeerId id, SharedFile file) {
    Member* member = find(id);
    if (member == nullptr) return;
    member->shared_file = std::move(file);
    moved_.insert(id);
}

void Forwarder::settle(PeerId id, const proto::Outcome& outcome, Seq seq) {
    Member* member = find(id);
    if (member == nullptr) return;
    forwarding_of(*member).settle(outcome, seq);
    finish_leaving(id, *member);
}

bool Forwarder::answer_order(PeerId id, std::uint64_t request_id) {
    Member* member = find(id);
    if (member == nullptr || !forwarding_of(*member).answer_order(request_id)) return false;
    finish_leaving(id, *member);
    return true;
}

const Outcomes* Forwarder::outcomes_of(PeerId id) const {
    const Forwarding* forwarding = forwarding_of(id);
    return forwarding != nullptr ? &forwarding->outcomes() : nullptr;
}

bool Forwarder::is_full(PeerId id) const {
    const Forwarding* forwarding = forwarding_of(id);
    return forwarding != nullptr && forwarding->bytes() >= max_member_bytes;
}

void Forwarder::start() {
    is_linked_ = true;
    for (const auto& [id, member] : members_) announce(id, member);
}

void Forwarder::stop() {
    is_linked_ = false;
    output_.clear();
}

std::string Forwarder::take_output() {
    for (const PeerId id : std::exchange(moved_, {})) {
        const Member& member = members_.at(id);
        proto::FollowerMessage message;
        if (member.cursor) {
            encode(*member.cursor, *message.mutable_cursor());
            send(id, message);
        }
        if (member.shared_file) {
            encode(*member.shared_file, *message.mutable_shared_file());
            send(id, message);
        }
    }
    return std::exchange(output_, {});
}

}  // namespace hanji::server
