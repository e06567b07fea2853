#include "server/cluster/follower.hpp"

#include "common/log/log_reader.hpp"
#include "proto/wire.pb.h"
#include "server/audience/replies.hpp"
#include "server/memory/memory_account.hpp"
#include "server/store/log_position.hpp"

namespace hanji::server {
namespace {

/// Clients know each other by these ids under every owner, so each follower counts from a random
/// place. They fit a double.
PeerId first_peer_id(std::uint64_t follower) {
    return follower >> 12;
}

}  // namespace

Result<FollowedRoom> FollowedRoom::load(Archive& archive, MemoryBudget* memory) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    HANJI_ASSIGN(Moment moment, MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
        return moment_at(archive, last);
    }));
    HANJI_ASSIGN(const Position head, position_after(archive, last));
    return FollowedRoom{archive.info(), head, std::move(moment)};
}

Follower::Follower(FollowedRoom room, const RoomLimits& limits, std::uint64_t id)
    : input_limits_{limits.sequencer.packet_bytes, limits.sequencer.journal.memory},
      audience_(room.info, room.head, std::move(room.moment), limits.audience),
      tail_(audience_, limits.audience.feed_bytes, input_limits_.memory),
      link_(id, room.info.id, tail_, forwarder_, *this),
      last_id_(first_peer_id(id)) {}

Result<PeerId> Follower::join(const Hello& hello, Time now) {
    const PeerId id = ++last_id_;
    clients_.try_emplace(id, input_limits_, hello.only_reads());
    arriving_[id].hello = hello;
    audience_.connect(id, hello);
    forwarder_.add(id, hello, now);
    return id;
}

void Follower::admitted(PeerId id) {
    const auto found = arriving_.find(id);
    if (found == arriving_.end() || std::exchange(found->second.is_admitted, true)) return;
    // It may have seen more of the log on another node, and must not be taken back.
    tail_.catch_up([this, id] { due_welcomes_.push_back(id); });
}

void Follower::work(Time now) {
    for (const PeerId id : std::exchange(due_welcomes_, {})) {
        if (const auto arrived = arriving_.extract(id))
            audience_.welcome(id, arrived.mapped().hello, now);
    }
}

void Follower::remove_client(PeerId id) {
    clients_.erase(id);
    arriving_.erase(id);
    forwarder_.remove(id);
}

void Follower::dismissed(PeerId id, const Error& cause) {
    remove_client(id);
    audience_.dismiss(id, cause);
}

void Follower::leave(PeerId id) {
    remove_client(id);
    audience_.leave(id);
}

bool Follower::wants_input(PeerId id) const {
    const auto found = clients_.find(id);
    return found != clients_.end() && found->second.needs_input();
}

void Follower::receive(PeerId id, std::string_view bytes) {
    const auto found = clients_.find(id);
    if (found == clients_.end() || bytes.empty()) return;
    audience_.heard(id);
    found->second.feed(bytes);
    resume(id);
}

void Follower::resume(PeerId id) {
    const auto found = clients_.find(id);
    if (found == clients_.end() || arriving_.contains(id)) return;
    if (const auto read = read_messages(id, found->second); !read) dismissed(id, read.error());
}

Result<> Follower::read_messages(PeerId id, Inbox& inbox) {
    while (inbox.is_ready() && !audience_.awaits_replies(id) && !forwarder_.is_full(id)) {
        HANJI_ASSIGN(const Inbox::Message message, inbox.next());
        if (message.parsed) HANJI_TRY(handle(id, *message.parsed, message.bytes));
        if (auto job = inbox.take_job([this, id] { resume(id); })) jobs_.push_back(*std::move(job));
        if (inbox.needs_input()) audience_.wake_first(id);
    }
    return {};
}

std::vector<Job> Follower::take_jobs() {
    std::ranges::move(audience_.take_jobs(), std::back_inserter(jobs_));
    return std::exchange(jobs_, {});
}

Result<> Follower::handle(PeerId id, const proto::ClientMessage& message, std::string_view bytes) {
    switch (message.kind_case()) {
        case proto::ClientMessage::kCommands:
            forwarder_.send_commands(id, message.commands(), bytes);
            break;
        case proto::ClientMessage::kCursor:
            forwarder_.send_cursor(id, decode(message.cursor()));
            break;
        case proto::ClientMessage::kSharedFile:
            forwarder_.send_shared_file(id, decode(message.shared_file()));
            break;
        case proto::ClientMessage::kRequest: handle(id, message.request(), bytes); break;
        case proto::ClientMessage::kGoodbye:
            forwarder_.remove(id, /*said_goodbye=*/true);
            return fail("goodbye");
        default: break;
    }
    return {};
}

void Follower::handle(PeerId id, const proto::Request& request, std::string_view bytes) {
    if (!request.has_sync() && !request.has_order()) return audience_.answer_from_log(id, request);
    audience_.promise_reply(id);
    if (request.has_order()) return forwarder_.send_order(id, request.id(), bytes);
    // The store is asked and not the owner, which may have been replaced without knowing it.
    tail_.catch_up([this, id, request_id = request.id()] {
        const Seq seq = feed().head().seq;
        audience_.reply(id, sync_reply(request_id, seq), seq);
    });
}

std::vector<PeerId> Follower::tick() {
    constexpr int ticks_for_welcome = 25;
    std::vector<PeerId> overdue;
    for (auto& [id, arriving] : arriving_) {
        if (++arriving.ticks >= ticks_for_welcome) overdue.push_back(id);
    }
    for (const PeerId id : overdue)
        dismissed(id, {"no node can open the room at present", ErrorKind::unavailable});
    // A client sends no heartbeats before its Welcome.
    return audience_.tick([&](PeerId id) { return wants_input(id) && !arriving_.contains(id); });
}

bool Follower::pull(PeerId id, std::vector<Packet>& packets) {
    const Outcomes* outcomes = arriving_.contains(id) ? nullptr : forwarder_.outcomes_of(id);
    if (!audience_.pull(id, outcomes, packets)) return false;
    // It may have been waiting for its Welcome, its replies or its outcomes.
    resume(id);
    return true;
}

std::optional<Error> Follower::failure() const {
    std::optional<Error> cause = tail_.failure() ? tail_.failure() : link_.failure();
    // Coming back shows the clients whatever the store has now.
    if (cause && (cause->kind == ErrorKind::fenced || cause->kind == ErrorKind::missing))
        cause->kind = ErrorKind::unavailable;
    return cause;
}

}  // namespace hanji::server
