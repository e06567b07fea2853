#include "server/audience/audience.hpp"

#include "proto/wire.pb.h"
#include "server/audience/replies.hpp"
#include "server/memory/memory_account.hpp"

namespace hanji::server {
namespace {

std::vector<Feed::Batch> as_feed_batches(std::vector<SealedBatch> stored) {
    std::vector<Feed::Batch> page;
    for (SealedBatch& batch : stored) {
        AllocationWatch::announce(batch.bytes.size());
        page.push_back(Feed::Batch::of(std::move(batch)));
    }
    return page;
}

}  // namespace

Audience::Audience(RoomInfo room, Position head, Moment moment, AudienceLimits limits)
    : room_(std::move(room)), limits_(limits), feed_(head, std::move(moment), limits.feed_bytes) {}

const Audience::Watcher* Audience::find(PeerId id) const {
    for (const auto* watchers : {&watchers_, &forwarded_}) {
        if (const auto found = watchers->find(id); found != watchers->end()) return &found->second;
    }
    return nullptr;
}

Audience::Watcher* Audience::find(PeerId id) {
    return const_cast<Watcher*>(std::as_const(*this).find(id));
}

void Audience::connect(PeerId id, const Hello& hello) {
    Watcher watcher{.copy_guard = CopyGuard(hello),
                    .has_heartbeat = hello.capabilities.has(Capability::heartbeat)};
    (hello.forwarded_as ? forwarded_ : watchers_).emplace(id, std::move(watcher));
    wake(id);
}

void Audience::welcome(PeerId id, const Hello& hello, Time now) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    watcher->outbox.greet(welcome_packet(room_, id, hello.grant.role, now, limits_.is_node));
    if (!hello.archive_only && !hello.forwarded_as) {
        const bool resumes = hello.room_id == room_.id;
        watcher->outbox.follow(resumes ? std::optional(hello.position) : std::nullopt,
                               hello.settled, hello.capabilities.has(Capability::studio));
    }
    watcher->wants_presence = hello.wants_presence;
    if (watcher->wants_presence) ++wanting_presence_;
    wake(id, *watcher);
}

void Audience::join(PeerId id, const Hello& hello, Time now) {
    connect(id, hello);
    welcome(id, hello, now);
    if (!hello.only_reads()) roster_.add(id, hello.name, hello.forwarded_as.value_or(id));
}

void Audience::leave(PeerId id) {
    served_.erase(id);
    const auto left = watchers_.extract(id);
    if (left && left.mapped().wants_presence) --wanting_presence_;
    forwarded_.erase(id);
    roster_.remove(id);
}

void Audience::dismiss(PeerId id, const Error& cause) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    watcher->failure = failure_packet(cause);
    watcher->pulse.heard();
    roster_.remove(id);
    wake(id, *watcher);
}

void Audience::append(Position after, Packet batch, Moment moment) {
    // Serve extra peers in proportion to the batch's size, so that each gets a turn for every 64
    // KiB of log. Otherwise they would fall ever further behind a fast writer.
    constexpr std::size_t bytes_per_round = std::size_t{64} * 1024;
    extra_to_serve_ += watchers_.size() * batch->size() / bytes_per_round;
    feed_.append(after, std::move(batch), std::move(moment));
    wake_everyone();
}

void Audience::skip_to(Position head, Moment moment) {
    if (head != feed_.head()) feed_ = Feed(head, std::move(moment), limits_.feed_bytes);
    wake_everyone();
}

void Audience::sync(PeerId id, std::uint64_t request_id) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    const Seq seq = feed_.head().seq;
    watcher->outbox.post(sync_reply(request_id, seq), seq);
    wake(id, *watcher);
}

void Audience::promise_reply(PeerId id) {
    if (Watcher* watcher = find(id)) ++watcher->replies_promised;
}

void Audience::reply(PeerId id, Packet packet, Seq after) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    --watcher->replies_promised;
    watcher->outbox.post(std::move(packet), after);
    wake(id, *watcher);
}

void Audience::answer_from_log(PeerId id, const proto::Request& request) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    ++watcher->replies_promised;
    const bool refuses_layers = watcher->copy_guard.may_be_copying(request);
    const auto read = [this, id, request, refuses_layers,
                       memory = limits_.memory](Archive& archive) {
        return [this, id, packet = answer(request, archive, refuses_layers, memory)] {
            // A client that is dismissed comes back, and asks again.
            return packet ? reply(id, *packet) : dismiss(id, packet.error());
        };
    };
    jobs_.push_back({request.has_stats() ? Job::Kind::long_reading : Job::Kind::reading, read});
}

bool Audience::awaits_replies(PeerId id) const {
    constexpr std::size_t max_open_requests = 4;
    const Watcher* watcher = find(id);
    return watcher != nullptr &&
           watcher->replies_promised + watcher->outbox.posted() >= max_open_requests;
}

void Audience::work(Time now) {
    const auto has_all = [&](const auto& it) {
        return it.second.outbox.has_reached(feed_.head().seq);
    };
    if (feed_.is_overfull() && forwarded_.empty() && std::ranges::all_of(watchers_, has_all))
        feed_.drop_oldest();
    if (wanting_presence_ > 0 && roster_.publish(now)) show_presence(roster_.packet());
}

void Audience::show_presence(Packet presence) {
    presence_ = std::move(presence);
    for (auto& [id, watcher] : watchers_) {
        if (watcher.wants_presence) wake(id, watcher);
    }
}

std::optional<Time> Audience::deadline() const {
    return wanting_presence_ > 0 ? roster_.due() : std::nullopt;
}

void Audience::read_page(PeerId id, Seq after) {
    const auto work = [this, id, after, memory = limits_.memory](Archive& archive) {
        auto read = MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
            return archive.batches(after, {}).map(as_feed_batches);
        });
        return [this, id, page = std::move(read).value_or(std::vector<Feed::Batch>())] {
            Watcher* watcher = find(id);
            if (watcher == nullptr) return;
            if (!watcher->outbox.give_page(page))
                return dismiss(id, {"the room's log cannot be read", ErrorKind::unavailable});
            wake(id, *watcher);
        };
    };
    jobs_.push_back({Job::Kind::reading, work});
}

bool Audience::is_heartbeat_due(const Watcher& watcher) const {
    return watcher.has_heartbeat &&
           watcher.pulse.is_heartbeat_due(limits_.is_node ? 1 : Pulse::ticks_between_heartbeats);
}

void Audience::heard(PeerId id) {
    if (Watcher* watcher = find(id)) watcher->pulse.heard();
}

std::vector<PeerId> Audience::tick(const std::function<bool(PeerId)>& is_listened_to) {
    feed_.tick();
    std::vector<PeerId> dead;
    for (auto& [id, watcher] : watchers_) {
        watcher.pulse.tick();
        // One that was dismissed has only so long to take its last packet.
        if (!watcher.failure && !(watcher.has_heartbeat && is_listened_to(id)))
            watcher.pulse.heard();
        if (watcher.pulse.silent_ticks() >= Pulse::ticks_until_dead) dead.push_back(id);
        if (watcher.pulse.quiet_ticks() >= Pulse::ticks_until_dead)
            watcher.outbox.drop_stalled_snapshot(feed_);
        if (watcher.pulse.quiet_ticks() >= Pulse::ticks_between_heartbeats)
            watcher.outbox.drop_stalled_batches(feed_);
        if (is_heartbeat_due(watcher)) wake(id, watcher);
    }
    return dead;
}

void Audience::wake(PeerId id, Watcher& watcher) {
    if (!std::exchange(watcher.awake, true)) woken_.push_back(id);
}

void Audience::wake(PeerId id) {
    if (Watcher* watcher = find(id)) wake(id, *watcher);
}

void Audience::wake_everyone() {
    for (const PeerId id : std::exchange(served_, {})) wake(id);
}

std::vector<PeerId> Audience::take_woken() {
    constexpr std::size_t usual_count = 16;
    std::vector<PeerId> taken(
        std::min(usual_count + std::exchange(extra_to_serve_, 0), woken_.size()));
    for (PeerId& id : taken) {
        id = woken_.front();
        woken_.pop_front();
        if (Watcher* watcher = find(id)) watcher->awake = false;
        if (watchers_.contains(id)) served_.insert(id);
    }
    return taken;
}

bool Audience::pull(PeerId id, const Outcomes* outcomes, std::vector<Packet>& packets) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return false;
    if (watcher->failure) {
        if (watcher->outbox.finish_batch(packets)) packets.push_back(watcher->failure);
        return false;
    }
    const std::size_t given = packets.size();
    if (watcher->outbox.drain(feed_, outcomes, limits_.write_bytes, packets)) wake(id, *watcher);
    if (const auto after = watcher->outbox.take_page_request()) read_page(id, *after);
    const bool takes_others = !watcher->outbox.is_within_batch();
    if (takes_others && watcher->wants_presence && watcher->presence != presence_)
        packets.push_back(watcher->presence = presence_);
    if (takes_others && packets.size() == given && is_heartbeat_due(*watcher))
        packets.push_back(heartbeat_packet());
    if (packets.size() > given) watcher->pulse.sent();
    return true;
}

}  // namespace hanji::server
