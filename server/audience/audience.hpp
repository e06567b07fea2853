#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "common/log/archive.hpp"
#include "common/wire/pulse.hpp"
#include "server/audience/copy_guard.hpp"
#include "server/audience/outbox.hpp"
#include "server/audience/roster.hpp"
#include "server/memory/memory_budget.hpp"
#include "server/peer/job.hpp"

namespace hanji::server {

struct AudienceLimits {
    /// A connection that falls further behind than this gets a snapshot, or the stored log.
    std::size_t feed_bytes = std::size_t{3} << 20;
    /// About the most that a connection is handed at once.
    std::size_t write_bytes = std::size_t{256} * 1024;
    /// The server is a node of a service. It says so, and sends a heartbeat at every tick.
    bool is_node = false;
    /// For answers from the log. Null for no limit.
    MemoryBudget* memory = nullptr;
};

/// Shows a room to its connections: the durable log, snapshots, presence and replies. It runs no
/// commands, so it can follow a log that is written elsewhere. It has no I/O or clock.
///
/// Calls about a peer that has left do nothing.
class Audience {
public:
    /// `moment` is the room at `head`.
    Audience(RoomInfo room, Position head, Moment moment, AudienceLimits limits);

    /// Takes a peer that is to get only heartbeats, until welcome() or dismiss().
    void connect(PeerId id, const Hello& hello);
    /// Queues the Welcome, and then whatever brings the client up to date.
    void welcome(PeerId id, const Hello& hello, Time now);
    /// Does both, and lists the peer among the people. One that is forwarded gets no log.
    void join(PeerId id, const Hello& hello, Time now);
    void leave(PeerId id);
    /// Sends the peer `cause` as its last packet.
    void dismiss(PeerId id, const Error& cause);
    void move_cursor(PeerId id, CursorPlace cursor) { roster_.move_cursor(id, cursor); }
    void describe_file(SharedFile file) { roster_.describe_file(std::move(file)); }
    /// For an audience that has no people of its own, and gets no work().
    void show_presence(Packet presence);
    /// Whether anyone follows the canvas.
    bool has_people() const { return !roster_.empty(); }

    std::size_t forwarded_count() const { return forwarded_.size(); }

    /// Takes the next batch of the log, which must be durable. `moment` is the room after it.
    void append(Position after, Packet batch, Moment moment);
    /// The log has reached `head` by batches that were never appended, so snapshots follow.
    void skip_to(Position head, Moment moment);
    const Feed& feed() const { return feed_; }

    /// Replies once the peer has been sent everything that is durable now.
    void sync(PeerId id, std::uint64_t request_id);
    /// Counts a request as open until its reply() has left.
    void promise_reply(PeerId id);
    /// It leaves once the peer has been sent the log up to `after`.
    void reply(PeerId id, Packet packet, Seq after = 0);
    /// Replies from the stored log, by way of a job.
    void answer_from_log(PeerId id, const proto::Request& request);
    /// It has so many requests open that its next message should wait.
    bool awaits_replies(PeerId id) const;

    /// Sends presence, if that is due.
    void work(Time now);
    /// When to call work() even if nothing happens.
    std::optional<Time> deadline() const;

    void heard(PeerId id);
    /// Call it every Pulse::tick_time. Returns the peers whose links are dead, which must leave().
    /// Silence counts against a peer only while it `is_listened_to`.
    std::vector<PeerId> tick(const std::function<bool(PeerId)>& is_listened_to);

    /// Puts the peer at the front of the queue to be served.
    void wake_first(PeerId id) { woken_.push_front(id); }
    void wake(PeerId id);
    /// Leaves out those who are forwarded, so that an edit costs nothing for each of them.
    void wake_everyone();
    bool has_woken() const { return !woken_.empty(); }
    /// The next few peers that may have output. Taking a few at a time lets new edits in while a
    /// large audience is being served, and those served later get them in the same write.
    std::vector<PeerId> take_woken();
    /// Appends the peer's next packets. Returns false if the connection is to end after them.
    /// `outcomes` is null if the peer has sent no commands.
    bool pull(PeerId id, const Outcomes* outcomes, std::vector<Packet>& packets);

    /// What answer_from_log() and pull() want read from the store.
    std::vector<Job> take_jobs() { return std::exchange(jobs_, {}); }
    bool has_jobs() const { return !jobs_.empty(); }

private:
    struct Watcher {
        CopyGuard copy_guard;
        Outbox outbox;
        std::size_t replies_promised = 0;
        bool wants_presence = false;
        /// The presence that it was sent last.
        Packet presence;
        bool awake = false;
        bool has_heartbeat = false;
        Pulse pulse;
        /// Null unless it has been dismissed.
        Packet failure;
    };

    Watcher* find(PeerId id);
    const Watcher* find(PeerId id) const;
    void wake(PeerId id, Watcher& watcher);
    bool is_heartbeat_due(const Watcher& watcher) const;
    /// For a peer that the feed has left behind.
    void read_page(PeerId id, Seq after);

    RoomInfo room_;
    AudienceLimits limits_;
    Feed feed_;
    Roster roster_;
    /// Null before the first.
    Packet presence_;
    std::map<PeerId, Watcher> watchers_;
    std::map<PeerId, Watcher> forwarded_;
    std::size_t wanting_presence_ = 0;
    std::deque<PeerId> woken_;
    /// Those of `watchers_` that may be asleep. While a crowd is being served, that is few of them.
    std::set<PeerId> served_;
    std::vector<Job> jobs_;
    /// How many more peers than usual the next take_woken() hands out.
    std::size_t extra_to_serve_ = 0;
};

}  // namespace hanji::server
