#include "server/room/room.hpp"

#include "common/text/unicode.hpp"
#include "server/audience/replies.hpp"
#include "server/room/peer.hpp"

namespace hanji::server {

Room::Room(StoredRoom stored, RoomLimits limits, Policy policy, Administer administer)
    : limits_(limits),
      id_(stored.id),
      journal_(std::move(stored.journal)),
      clients_(std::move(stored.clients)),
      feed_(journal_.batch_start(), journal_.moment(), limits.feed_bytes),
      stored_bytes_(stored.stored_bytes),
      policy_(policy),
      administer_(std::move(administer)) {}

Room::~Room() = default;

Peer* Room::find(PeerId id) const {
    const auto found = peers_.find(id);
    return found == peers_.end() ? nullptr : found->second.get();
}

Result<> Room::check_client(const Hello& hello) {
    if (revoked_.contains(hello.grant.invite))
        return fail(ErrorKind::forbidden, "your invite has been revoked");
    const ClientRecord* client = clients_.find(hello.client);
    if (client != nullptr && client->name != hello.name) {
        return fail(ErrorKind::forbidden, "this client id belongs to another name");
    }
    if (client == nullptr && hello.sending_since &&
        clients_.may_have_expired(*hello.sending_since)) {
        return fail(
            "this session has expired, so the room cannot tell which of its edits it has; join "
            "again");
    }
    return {};
}

Result<PeerId> Room::join(Hello hello, Time now) {
    HANJI_TRY(check_client(hello));
    const PeerId id = ++last_peer_id_;
    if (Peer* earlier = find(std::exchange(peer_of_client_[hello.client], id))) {
        dismiss(*earlier, {"this client has connected again"});
    }
    if (ClientRecord* client = clients_.find(hello.client)) {
        client->connected = true;
        client->confirm(hello.settled);
    }

    Peer& peer = *(peers_[id] = std::make_unique<Peer>());
    peer.id = id;
    proto::ServerMessage message;
    proto::Welcome& welcome = *message.mutable_welcome();
    welcome.set_version(protocol_version);
    welcome.mutable_capabilities()->Add(own_capabilities.begin(), own_capabilities.end());
    welcome.set_room_id(id_);
    welcome.set_time_ms(to_ms(now));
    welcome.set_person_id(id);
    peer.outbox.greet(make_packet(message));
    if (!hello.archive_only) {
        const bool resumes = hello.room_id == id_;
        peer.outbox.follow(resumes ? std::optional(hello.position) : std::nullopt, hello.settled);
        roster_.add(id, hello.name);
    }
    if (hello.wants_presence) ++presence_audience_;
    peer.hello = std::move(hello);
    wake(peer);
    return id;
}

void Room::leave(PeerId id) {
    const Peer* peer = find(id);
    if (peer == nullptr) return;
    const auto current = peer_of_client_.find(peer->hello.client);
    if (current != peer_of_client_.end() && current->second == id) {
        if (ClientRecord* client = clients_.find(current->first)) client->connected = false;
        peer_of_client_.erase(current);
    }
    if (peer->hello.wants_presence) --presence_audience_;
    roster_.remove(id);
    peers_.erase(id);
}

void Room::dismiss(Peer& peer, const Error& cause) {
    peer.failure = failure_packet(cause);
    roster_.remove(peer.id);
    wake(peer);
}

std::optional<Time> Room::deadline() const {
    Time next = throttled_.empty() ? Time::max() : throttled_.begin()->first;
    if (presence_audience_ > 0) next = std::min(next, roster_.due().value_or(next));
    if (const auto game = journal_.deadline(!roster_.empty()))
        next = std::min(next, std::max(*game, clock_held_until_));
    return next == Time::max() ? std::nullopt : std::optional(next);
}

void Room::publish_roster(Time now) {
    if (presence_audience_ == 0 || !roster_.publish(now)) return;
    for (const auto& [id, peer] : peers_) {
        if (peer->hello.wants_presence) wake(*peer);
    }
}

std::optional<PreparedCommit> Room::take_commit(Time now, bool closing) {
    const bool needed = has_unsaved_commands_ || (closing && !journal_.has_checkpoint_here());
    if (saving_ || !needed) return std::nullopt;
    has_unsaved_commands_ = false;
    PreparedCommit prepared = journal_.prepare_commit(closing);
    clients_.save(prepared.commit, now);
    const auto& batch = prepared.commit.batch;
    saving_ = {journal_.batch_start(), batch ? Feed::packet_of(*batch) : nullptr,
               journal_.moment()};
    return prepared;
}

void Room::saved(Receipt receipt) {
    if (!saving_) return;
    if (saving_->batch) {
        // Everyone is served once for this much of the feed, or a fast writer would outrun them.
        constexpr std::size_t bytes_per_round = std::size_t{64} * 1024;
        owed_ += peers_.size() * saving_->batch->size() / bytes_per_round;
        feed_.append(saving_->after, std::move(saving_->batch), std::move(saving_->moment));
    }
    saving_.reset();
    journal_.saved(receipt);
    stored_bytes_ = receipt.stored_bytes;
    clients_.settle(feed_.head().seq);
    for (const auto& [id, peer] : peers_) {
        start_restore_if_ready(*peer);
        peer->outbox.drop_stale_snapshot(feed_);
        wake(*peer);
    }
}

void Room::save_failed(const Error& cause, StoredRoom stored, Time now) {
    clock_held_until_ = now + std::chrono::seconds(1);
    saving_.reset();
    has_unsaved_commands_ = false;
    journal_ = std::move(stored.journal);
    // They were planned on entries that may be gone.
    for (const auto& [id, peer] : peers_) peer->waiting.reset();
    // A commit can fail and still have reached the disk.
    if (journal_.batch_start() != feed_.head())
        feed_ = Feed(journal_.batch_start(), journal_.moment(), limits_.feed_bytes);
    clients_.refuse_unsaved(
        stored.clients, journal_.seq(),
        {fmt::format("the room cannot save edits: {}", printable(cause.message)), cause.kind});
    wake_everyone();
}

void Room::wake(Peer& peer) {
    if (!std::exchange(peer.awake, true)) woken_.push_back(peer.id);
}

void Room::wake_everyone() {
    for (const auto& [id, peer] : peers_) wake(*peer);
}

std::vector<PeerId> Room::take_woken() {
    constexpr std::size_t usual_count = 16;
    std::vector<PeerId> taken(std::min(usual_count + std::exchange(owed_, 0), woken_.size()));
    for (PeerId& id : taken) {
        id = woken_.front();
        woken_.pop_front();
        if (Peer* peer = find(id)) peer->awake = false;
    }
    return taken;
}

bool Room::pull(PeerId id, std::vector<Packet>& packets) {
    Peer* peer = find(id);
    if (peer == nullptr) return false;
    if (peer->failure) {
        packets.push_back(peer->failure);
        return false;
    }
    const ClientRecord* client = clients_.find(peer->hello.client);
    if (peer->outbox.drain(feed_, client != nullptr ? &client->outcomes : nullptr,
                           limits_.write_bytes, packets))
        wake(*peer);
    if (peer->hello.wants_presence && peer->presence != roster_.packet()) {
        packets.push_back(peer->presence = roster_.packet());
    }
    // It may have been waiting for its replies to leave.
    queue_turn(*peer);
    return true;
}

}  // namespace hanji::server
