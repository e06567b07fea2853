#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "server/audience/feed.hpp"
#include "server/audience/roster.hpp"
#include "server/peer/hello.hpp"
#include "server/sequencer/journal.hpp"
#include "server/sequencer/stored_room.hpp"

namespace hanji::proto {
class Command;
class Request;
}  // namespace hanji::proto

namespace hanji::server {

struct Peer;

struct RoomLimits {
    JournalLimits journal;
    std::size_t packet_bytes = max_client_packet_bytes;
    /// The memory that a command's block may take.
    std::size_t unpacked_bytes = std::size_t{256} << 20;
    std::size_t text_bytes = max_text_bytes;
    /// A room of this size takes no more entries.
    std::size_t stored_bytes = std::size_t{4} << 30;
    /// From one connection. 0 is no limit.
    std::size_t commands_per_second = 0;
    /// A connection that falls further behind than this gets a snapshot.
    std::size_t feed_bytes = std::size_t{3} << 20;
    /// About the most that a connection is handed at once.
    std::size_t write_bytes = std::size_t{256} * 1024;
};

/// One canvas with its log and its people, as a state machine without I/O or a clock.
///
/// Its host feeds it bytes, calls work(), stores its commits one at a time, runs its jobs, and
/// sends what pull() gives for each peer that it has woken. Nothing comes out before it is durable.
class Room {
public:
    /// Slow reading of the log, for another thread. The room is then to be given to what it
    /// returns.
    using Job = std::function<std::function<void(Room&)>(Archive&)>;

    /// Without `administer`, owners can only kick.
    Room(StoredRoom stored, RoomLimits limits, Policy policy = {}, Administer administer = {});
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    ~Room();

    Result<PeerId> join(Hello hello, Time now);
    void leave(PeerId id);

    /// Whether the room has used up the peer's input. Feeding it only then slows a hasty sender.
    bool wants_input(PeerId id) const;
    void receive(PeerId id, std::string_view bytes);

    /// Gives the peers turns for a short while.
    void work(Time now);
    bool has_work() const;
    /// When to call work() even if nothing happens.
    std::optional<Time> deadline() const;

    /// What to store next. The room hands out no other until it has heard how this one went.
    std::optional<PreparedCommit> take_commit(Time now, bool closing = false);
    void saved(Receipt receipt);
    /// Goes back to what the store has, and refuses the commands that it lacks.
    void save_failed(const Error& cause, StoredRoom stored, Time now);

    std::vector<Job> take_jobs() { return std::exchange(jobs_, {}); }

    /// The next few peers that may have output or want input. Taking a few at a time lets new edits
    /// in while a large audience is being served, and those served later get them in the same
    /// write.
    std::vector<PeerId> take_woken();
    bool has_woken() const { return !woken_.empty(); }
    /// Appends the peer's next packets. Returns false if the connection is to end after them.
    bool pull(PeerId id, std::vector<Packet>& packets);

    const Feed& feed() const { return feed_; }

private:
    /// A batch on its way to the store, with the room after it.
    struct Saving {
        Position after;
        Packet batch;
        Moment moment;
    };

    Peer* find(PeerId id) const;
    Result<> check_client(const Hello& hello);
    void wake(Peer& peer);
    void wake_everyone();
    void dismiss(Peer& peer, const Error& cause);
    void publish_roster(Time now);

    // Defined in turns.cpp.
    void queue_turn(Peer& peer);
    Result<std::size_t> take_turn(Peer& peer, Time now);
    Result<> read_message(Peer& peer);
    std::size_t run_commands(Peer& peer, std::size_t effort_budget, Time now);
    /// Nothing if the command has to wait.
    std::optional<Result<std::size_t>> run_command(Peer& peer, ClientRecord& client,
                                                   const Command& command, Time now);
    void start_restore_if_ready(Peer& peer);
    Result<> check_limits(const proto::Command& message) const;
    void charge(Peer& peer, Time now);

    // Defined in orders.cpp.
    void handle_request(Peer& peer, const proto::Request& request);
    void handle_order(Peer& peer, const proto::Request& request);
    void reply(PeerId id, Packet packet);
    Result<std::string> kick(const std::string& name, PeerId by);
    void enforce(const Decision& decision);

    RoomLimits limits_;
    std::uint64_t id_;
    Journal journal_;
    ClientRecords clients_;
    Feed feed_;
    Roster roster_;
    std::size_t stored_bytes_;

    Policy policy_;
    std::uint64_t policy_version_ = 0;
    Administer administer_;
    /// Somebody may have shown one of these invites just before it was revoked, and arrive just
    /// after.
    std::set<std::uint32_t> revoked_;

    std::map<PeerId, std::unique_ptr<Peer>> peers_;
    std::map<ClientId, PeerId> peer_of_client_;
    PeerId last_peer_id_ = 0;
    std::size_t presence_audience_ = 0;
    std::deque<PeerId> turns_;
    /// Peers that wait for their rate to allow more, by when it will.
    std::multimap<Time, PeerId> throttled_;
    std::deque<PeerId> woken_;
    /// How many more peers the next take_woken() hands out.
    std::size_t owed_ = 0;
    std::vector<Job> jobs_;

    /// Keeps a game's clock from hammering a store that is failing.
    Time clock_held_until_;
    bool has_unsaved_commands_ = false;
    std::optional<Saving> saving_;
};

}  // namespace hanji::server
