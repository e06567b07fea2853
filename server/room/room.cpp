#include "server/room/room.hpp"

#include "common/text/unicode.hpp"
#include "proto/wire.pb.h"
#include "server/audience/replies.hpp"

namespace hanji::server {
namespace {

/// Each batch costs every watcher about 60 bytes besides its edits. A crowd takes far longer than
/// this to serve, so it hardly notices the wait, and gets a fraction of the bytes.
Duration time_between_commits(std::size_t connections) {
    constexpr std::size_t connections_per_ms = 500;
    return std::min(Duration(connections / connections_per_ms), Duration(100));
}

}  // namespace

Room::Room(StoredRoom stored, RoomLimits limits, const RoomAccess& access, Administer administer)
    : audience_(stored.info, stored.journal.batch_start(), stored.journal.moment(),
                limits.audience),
      sequencer_(std::move(stored), std::move(limits.sequencer), *this),
      members_(access),
      administer_(std::move(administer)) {
    sequencer_.set_policy(access.policy);
}

Result<PeerId> Room::join(const Hello& hello, Time now) {
    HANJI_TRY(members_.check(hello));
    HANJI_TRY(sequencer_.check(hello));
    if (const auto replaced = members_.peer_of(hello.client)) {
        // A follower that was cut off may bring a connection which is the older of the two.
        const bool may_be_newer = hello.forwarded_as || hello.is_node;
        dismiss(*replaced, {"this client has connected again",
                            may_be_newer ? ErrorKind::unavailable : ErrorKind::refused});
    }
    const PeerId id = members_.add(hello);
    audience_.join(id, hello, now);
    sequencer_.join(id, hello);
    return id;
}

void Room::leave(PeerId id) {
    sequencer_.leave(id);
    audience_.leave(id);
    members_.remove(id);
}

void Room::dismiss(PeerId id, const Error& cause) {
    sequencer_.leave(id);
    audience_.dismiss(id, cause);
}

void Room::receive(PeerId id, std::string_view bytes) {
    if (!bytes.empty()) audience_.heard(id);
    sequencer_.receive(id, bytes);
}

std::vector<PeerId> Room::tick() {
    return audience_.tick([&](PeerId id) { return wants_input(id); });
}

void Room::work(Time now) {
    sequencer_.work(now, audience_.has_people());
    audience_.work(now);
}

std::vector<Job> Room::take_jobs() {
    std::ranges::move(audience_.take_jobs(), std::back_inserter(jobs_));
    if (auto turn = sequencer_.take_job()) jobs_.push_back(*std::move(turn));
    return std::exchange(jobs_, {});
}

std::optional<Time> Room::deadline() const {
    const auto due = earlier(sequencer_.deadline(audience_.has_people()), audience_.deadline());
    return is_collecting_ ? earlier(due, next_commit_) : due;
}

std::optional<PreparedCommit> Room::take_commit(Time now, bool closing) {
    const Journal* journal = sequencer_.journal();
    is_collecting_ =
        journal != nullptr && now < next_commit_ && !closing && !journal->is_batch_full();
    if (is_collecting_) return std::nullopt;
    auto prepared = sequencer_.take_commit(now, closing);
    if (prepared) next_commit_ = now + time_between_commits(audience_.forwarded_count());
    if (prepared && prepared->commit.batch)
        saving_ = {prepared->commit.batch->after, journal->moment()};
    return prepared;
}

void Room::saved(Receipt receipt) {
    for (const ClientId client : sequencer_.saved(receipt)) {
        if (const auto peer = members_.peer_of(client)) audience_.wake(*peer);
    }
    if (!saving_) return;
    audience_.append(saving_->after, std::move(receipt.batch), std::move(saving_->moment));
    saving_.reset();
}

void Room::save_failed(const Error& cause, StoredRoom stored, Time now) {
    saving_.reset();
    // A commit can fail and still have reached the disk.
    audience_.skip_to(stored.journal.batch_start(), stored.journal.moment());
    sequencer_.save_failed(cause, std::move(stored), now);
}

bool Room::pull(PeerId id, std::vector<Packet>& packets) {
    if (!audience_.pull(id, sequencer_.outcomes_of(id), packets)) return false;
    // The sequencer may have paused this peer until its replies were sent.
    sequencer_.resume(id);
    return true;
}

void Room::described_file(PeerId id, SharedFile file) {
    if (members_.grant_of(id).is_operator) audience_.describe_file(std::move(file));
}

void Room::asked(PeerId id, const proto::Request& request) {
    if (request.has_sync()) return audience_.sync(id, request.id());
    if (!request.has_order()) return audience_.answer_from_log(id, request);
    audience_.promise_reply(id);
    if (const auto started = start_order(id, request); !started)
        audience_.reply(id, text_reply(request.id(), fail(started.error())));
}

Result<> Room::start_order(PeerId id, const proto::Request& request) {
    const Grant grant = members_.grant_of(id);
    if (grant.role != Role::owner)
        return fail(ErrorKind::forbidden, "only an owner of the room may do that");
    HANJI_ASSIGN(const Order order,
                 parse_order({request.order().word(), request.order().argument()}));
    const std::uint64_t request_id = request.id();
    if (const auto* kicked = std::get_if<order::Kick>(&order))
        return kick(kicked->name, id).map([&] { audience_.reply(id, text_reply(request_id, "")); });
    if (!administer_) return fail("that needs a private server, or a file opened with --share");

    const auto decide = [this, id, request_id, order, grant, administer = administer_](Archive&) {
        return [this, id, request_id, decision = administer(order, grant)] {
            // A client that is dismissed comes back, and asks again.
            if (!decision && decision.error().kind == ErrorKind::unavailable)
                return dismiss(id, decision.error());
            const auto text = decision.map([](const Decision& made) { return made.text; });
            audience_.reply(id, text_reply(request_id, text));
            if (decision) enforce(*decision);
        };
    };
    start({Job::Kind::reading, decide});
    return {};
}

Result<> Room::kick(const std::string& name, PeerId by) {
    std::vector<PeerId> named = members_.named(name);
    std::erase(named, by);
    if (named.empty()) return fail("nobody else named {} is here", quoted_excerpt(name));
    for (const PeerId id : named)
        dismiss(id, {"an owner has removed you from the room", ErrorKind::forbidden});
    return {};
}

void Room::enforce(const Decision& decision) {
    // Decisions may come back from their threads in any order.
    if (decision.version >= policy_version_) sequencer_.set_policy(decision.policy);
    policy_version_ = std::max(policy_version_, decision.version);
    if (decision.revoked == 0) return;
    for (const PeerId id : members_.revoke(decision.revoked))
        dismiss(id, {"your invite has been revoked", ErrorKind::forbidden});
}

}  // namespace hanji::server
