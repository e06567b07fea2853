#include "tests/support/manual_room.hpp"

#include "tests/support/checks.hpp"

namespace hanji {

ManualRoom::ManualRoom(server::RoomLimits limits, server::RoomKinds kinds)
    : limits_(limits), kinds_(kinds) {
    crash();
}

ManualRoom::Member& ManualRoom::join(const std::string& name, SessionOptions options) {
    options.name = name;
    Member& member =
        members_.emplace_back(Member{Session(members_.size() + 1, {"test"}, std::move(options))});
    must(connect(member));
    deliver_to_members();
    return member;
}

Result<> ManualRoom::connect(Member& member) {
    member.session.connected();
    HANJI_ASSIGN(const server::Hello hello,
                 server::Hello::parse(member.session.take_output().substr(4)));
    HANJI_ASSIGN(member.peer, room_->join(hello, now));
    return {};
}

void ManualRoom::disconnect(Member& member) {
    if (room_) room_->leave(member.peer);
    member.peer = 0;
    member.session.disconnected({"cut off"});
}

void ManualRoom::deliver_to_room() {
    for (Member& member : members_) room_->receive(member.peer, member.session.take_output());
    do {
        room_->work(now);
        for (const auto& job : room_->take_jobs()) job.run(store)();
    } while (room_->has_work());
}

bool ManualRoom::commit(const std::string& failure) {
    auto prepared = room_->take_commit(now);
    if (!prepared) return false;
    if (failure.empty()) {
        room_->saved(must(std::move(*prepared).save_to(store)));
    } else {
        room_->save_failed({failure, ErrorKind::full},
                           must(server::StoredRoom::load(store, limits_.sequencer.journal, kinds_)),
                           now);
    }
    return true;
}

std::size_t ManualRoom::deliver_to_members() {
    std::size_t bytes = 0;
    room_->take_woken();
    for (Member& member : members_) {
        if (member.peer == 0 || member.stalled) continue;
        std::vector<Packet> packets;
        bool open = room_->pull(member.peer, packets);
        for (const Packet& packet : packets) {
            bytes += packet->size();
            open = member.session.receive(*packet).has_value() && open;
        }
        if (!open) disconnect(member);
    }
    return bytes;
}

void ManualRoom::settle() {
    for (bool busy = true; busy;) {
        deliver_to_room();
        busy = commit();
        busy = deliver_to_members() > 0 || busy || room_->has_work();
    }
}

void ManualRoom::run(Member& member, std::string_view script) {
    for (const std::string& line : lines_of(script))
        std::ignore = member.session.try_send(command_of(line));
    settle();
}

void ManualRoom::crash() {
    room_.reset();
    for (Member& member : members_) disconnect(member);
    room_ = std::make_unique<server::Room>(
        must(server::StoredRoom::load(store, limits_.sequencer.journal, kinds_)), limits_);
}

void ManualRoom::restart() {
    crash();
    for (Member& member : members_) must(connect(member));
    settle();
}

std::string take_refusals(Session& session) {
    std::string reasons;
    for (const RoomEvent& event : session.take_events()) {
        if (const auto* refusal = std::get_if<Refusal>(&event))
            reasons += refusal->cause.message + '\n';
    }
    return reasons;
}

}  // namespace hanji
