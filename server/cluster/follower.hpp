#pragma once

#include <unordered_map>

#include "server/cluster/owner_link.hpp"
#include "server/peer/inbox.hpp"
#include "server/room/room.hpp"

namespace hanji::server {

/// A room at the end of its stored log.
struct FollowedRoom {
    RoomInfo info;
    Position head;
    Moment moment;

    static Result<FollowedRoom> load(Archive& archive, MemoryBudget* memory = nullptr);
};

/// A room as a node of a service shows it to its clients: an audience without a sequencer. Commands
/// and orders go to the owner, and requests for the log to the store. Its clients stay connected
/// when the owner changes. It has no I/O or clock.
///
/// Besides what any RoomFront needs, its host calls work(), runs its jobs, and connects its link().
class Follower final : public RoomFront, private OwnerLink::Delegate {
public:
    /// `id` is random.
    Follower(FollowedRoom room, const RoomLimits& limits, std::uint64_t id);

    /// The Welcome waits until an owner has admitted the client.
    Result<PeerId> join(const Hello& hello, Time now) override;
    void leave(PeerId id) override;

    bool wants_input(PeerId id) const override;
    void receive(PeerId id, std::string_view bytes) override;
    std::vector<PeerId> tick() override;

    std::vector<PeerId> take_woken() override { return audience_.take_woken(); }
    bool has_woken() const override { return audience_.has_woken(); }
    bool pull(PeerId id, std::vector<Packet>& packets) override;

    void work(Time now);
    bool has_work() const {
        return !due_welcomes_.empty() || tail_.has_job() || audience_.has_jobs() || !jobs_.empty();
    }
    /// What its clients want read, and what it must read itself to keep up.
    std::vector<Job> take_jobs();
    std::optional<Job> take_catch_up() {
        return tail_.has_job() ? std::optional(tail_.take_job()) : std::nullopt;
    }

    OwnerLink& link() { return link_; }
    const Feed& feed() const { return audience_.feed(); }
    /// Whether a client has left whose commands have not run yet.
    bool has_departed() const { return forwarder_.has_departed(); }
    /// Set once the room must be closed. It is what the clients are to be told.
    std::optional<Error> failure() const;

private:
    /// A client that has had no Welcome yet.
    struct Arriving {
        Hello hello;
        bool is_admitted = false;
        int ticks = 0;
    };

    void admitted(PeerId id) override;
    void settled(PeerId id) override { audience_.wake(id); }
    void replied(PeerId id, Packet reply) override { audience_.reply(id, std::move(reply)); }
    void dismissed(PeerId id, const Error& cause) override;
    void got_presence(Packet presence) override { audience_.show_presence(std::move(presence)); }

    /// From everything but the audience, which may still have a last packet for it.
    void remove_client(PeerId id);
    /// Goes on with the client's input, as far as it may.
    void resume(PeerId id);
    Result<> read_messages(PeerId id, Inbox& inbox);
    Result<> handle(PeerId id, const proto::ClientMessage& message, std::string_view bytes);
    void handle(PeerId id, const proto::Request& request, std::string_view bytes);

    Inbox::Limits input_limits_;
    Audience audience_;
    LogTail tail_;
    Forwarder forwarder_;
    OwnerLink link_;

    PeerId last_id_;
    std::unordered_map<PeerId, Inbox> clients_;
    std::vector<Job> jobs_;
    std::map<PeerId, Arriving> arriving_;
    std::vector<PeerId> due_welcomes_;
};

}  // namespace hanji::server
