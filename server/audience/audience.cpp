#include "server/audience/audience.hpp"

#include "server/audience/replies.hpp"

namespace hanji::server {

Audience::Audience(RoomInfo room, Position head, Moment moment, AudienceLimits limits)
    : room_(std::move(room)), limits_(limits), feed_(head, std::move(moment), limits.feed_bytes) {}

Audience::Watcher* Audience::find(PeerId id) {
    const auto found = watchers_.find(id);
    return found == watchers_.end() ? nullptr : &found->second;
}

void Audience::join(PeerId id, const Hello& hello, Time now) {
    Watcher& watcher = watchers_[id];
    watcher.outbox.greet(welcome_packet(room_, id, hello.grant.role, now));
    if (!hello.archive_only) {
        const bool resumes = hello.room_id == room_.id;
        watcher.outbox.follow(resumes ? std::optional(hello.position) : std::nullopt, hello.settled,
                              hello.capabilities.has(Capability::studio));
    }
    if (!hello.only_reads()) roster_.add(id, hello.name);
    watcher.has_heartbeat = hello.capabilities.has(Capability::heartbeat);
    watcher.wants_presence = hello.wants_presence;
    if (watcher.wants_presence) ++wanting_presence_;
    wake(id, watcher);
}

void Audience::leave(PeerId id) {
    const auto left = watchers_.extract(id);
    if (left && left.mapped().wants_presence) --wanting_presence_;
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

void Audience::reply(PeerId id, Packet packet) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    --watcher->replies_promised;
    watcher->outbox.post(std::move(packet), 0);
    wake(id, *watcher);
}

std::size_t Audience::open_requests(PeerId id) const {
    const auto found = watchers_.find(id);
    if (found == watchers_.end()) return 0;
    return found->second.replies_promised + found->second.outbox.posted();
}

void Audience::work(Time now) {
    if (wanting_presence_ == 0 || !roster_.publish(now)) return;
    for (auto& [id, watcher] : watchers_) {
        if (watcher.wants_presence) wake(id, watcher);
    }
}

std::optional<Time> Audience::deadline() const {
    return wanting_presence_ > 0 ? roster_.due() : std::nullopt;
}

void Audience::give_page(PeerId id, std::vector<SealedBatch> page) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return;
    watcher->outbox.give_page(std::move(page));
    wake(id, *watcher);
}

void Audience::heard(PeerId id) {
    if (Watcher* watcher = find(id)) watcher->pulse.heard();
}

std::vector<PeerId> Audience::tick(const std::function<bool(PeerId)>& is_listened_to) {
    std::vector<PeerId> dead;
    for (auto& [id, watcher] : watchers_) {
        watcher.pulse.tick();
        // One that was dismissed has only so long to take its last packet.
        if (!watcher.failure && !(watcher.has_heartbeat && is_listened_to(id)))
            watcher.pulse.heard();
        if (watcher.pulse.silent_ticks() >= Pulse::ticks_until_dead) dead.push_back(id);
        if (watcher.pulse.quiet_ticks() >= Pulse::ticks_until_dead)
            watcher.outbox.drop_stalled_snapshot(feed_);
        if (watcher.has_heartbeat && watcher.pulse.is_heartbeat_due()) wake(id, watcher);
    }
    return dead;
}

void Audience::wake(PeerId id, Watcher& watcher) {
    if (!std::exchange(watcher.awake, true)) woken_.push_back(id);
}

void Audience::wake_everyone() {
    for (auto& [id, watcher] : watchers_) wake(id, watcher);
}

std::vector<PeerId> Audience::take_woken() {
    constexpr std::size_t usual_count = 16;
    std::vector<PeerId> taken(
        std::min(usual_count + std::exchange(extra_to_serve_, 0), woken_.size()));
    for (PeerId& id : taken) {
        id = woken_.front();
        woken_.pop_front();
        if (Watcher* watcher = find(id)) watcher->awake = false;
    }
    return taken;
}

bool Audience::pull(PeerId id, const Outcomes* outcomes, std::vector<Packet>& packets) {
    Watcher* watcher = find(id);
    if (watcher == nullptr) return false;
    if (watcher->failure) {
        packets.push_back(watcher->failure);
        return false;
    }
    const std::size_t given = packets.size();
    if (watcher->outbox.drain(feed_, outcomes, limits_.write_bytes, packets)) wake(id, *watcher);
    if (const auto after = watcher->outbox.take_page_request())
        page_requests_.push_back({id, *after});
    if (watcher->wants_presence && watcher->presence != roster_.packet())
        packets.push_back(watcher->presence = roster_.packet());
    if (packets.size() == given && watcher->has_heartbeat && watcher->pulse.is_heartbeat_due())
        packets.push_back(heartbeat_packet());
    if (packets.size() > given) watcher->pulse.sent();
    return true;
}

}  // namespace hanji::server
