#pragma once

#include <deque>
#include <functional>
#include <map>

#include "common/log/archive.hpp"
#include "common/wire/pulse.hpp"
#include "server/audience/outbox.hpp"
#include "server/audience/roster.hpp"

namespace hanji::server {

struct AudienceLimits {
    /// A connection that falls further behind than this gets a snapshot, or the stored log.
    std::size_t feed_bytes = std::size_t{3} << 20;
    /// About the most that a connection is handed at once.
    std::size_t write_bytes = std::size_t{256} * 1024;
};

/// Shows a room to its connections: the durable log, snapshots, presence and replies. It runs no
/// commands, so it can follow a log that is written elsewhere. It has no I/O or clock.
///
/// Calls about a peer that has left do nothing.
class Audience {
public:
    /// `moment` is the room at `head`.
    Audience(RoomInfo room, Position head, Moment moment, AudienceLimits limits);

    /// Queues the Welcome, and then whatever brings the client up to date.
    void join(PeerId id, const Hello& hello, Time now);
    void leave(PeerId id);
    /// Sends the peer `cause` as its last packet.
    void dismiss(PeerId id, const Error& cause);
    void move_cursor(PeerId id, CursorPlace cursor) { roster_.move_cursor(id, cursor); }
    void describe_file(SharedFile file) { roster_.describe_file(std::move(file)); }
    /// Whether anyone follows the canvas.
    bool has_people() const { return !roster_.empty(); }

    /// Takes the next batch of the log, which must be durable. `moment` is the room after it.
    void append(Position after, Packet batch, Moment moment);
    /// The log has reached `head` by batches that were never appended, so snapshots follow.
    void skip_to(Position head, Moment moment);
    const Feed& feed() const { return feed_; }

    /// Replies once the peer has been sent everything that is durable now.
    void sync(PeerId id, std::uint64_t request_id);
    /// Counts a request as open until its reply() has left.
    void promise_reply(PeerId id);
    void reply(PeerId id, Packet packet);
    std::size_t open_requests(PeerId id) const;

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
    void wake_everyone();
    bool has_woken() const { return !woken_.empty(); }
    /// The next few peers that may have output. Taking a few at a time lets new edits in while a
    /// large audience is being served, and those served later get them in the same write.
    std::vector<PeerId> take_woken();
    /// Appends the peer's next packets. Returns false if the connection is to end after them.
    /// `outcomes` is null if the peer has sent no commands.
    bool pull(PeerId id, const Outcomes* outcomes, std::vector<Packet>& packets);

    /// A peer that needs the stored log after an entry, since the feed has moved on.
    struct PageRequest {
        PeerId id = 0;
        Seq after = 0;
    };
    /// Those that pull() has made. Answer each with give_page(), with no batches if reading fails.
    std::vector<PageRequest> take_page_requests() { return std::exchange(page_requests_, {}); }
    void give_page(PeerId id, std::vector<SealedBatch> page);

private:
    struct Watcher {
        Outbox outbox;
        std::size_t replies_promised = 0;
        bool wants_presence = false;
        /// The roster's packet that it was sent last.
        Packet presence;
        bool awake = false;
        bool has_heartbeat = false;
        Pulse pulse;
        /// Null unless it has been dismissed.
        Packet failure;
    };

    Watcher* find(PeerId id);
    void wake(PeerId id, Watcher& watcher);

    RoomInfo room_;
    AudienceLimits limits_;
    Feed feed_;
    Roster roster_;
    std::map<PeerId, Watcher> watchers_;
    std::size_t wanting_presence_ = 0;
    std::deque<PeerId> woken_;
    std::vector<PageRequest> page_requests_;
    /// How many more peers than usual the next take_woken() hands out.
    std::size_t extra_to_serve_ = 0;
};

}  // namespace hanji::server
