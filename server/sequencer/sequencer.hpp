#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "common/wire/cursor.hpp"
#include "common/wire/shared_file.hpp"
#include "server/peer/job.hpp"
#include "server/sequencer/stored_room.hpp"
#include "server/sequencer/turn.hpp"
#include "server/sequencer/upkeep.hpp"

namespace hanji::proto {
class Request;
}

namespace hanji::server {

struct Sender;

/// Reads what peers send, each in its turn, runs every command exactly once, and collects the
/// entries into commits. It runs ahead of the store, sends nothing, and has no I/O or clock.
///
/// Quick commands run at once. For any other the journal is lent to a job, while the sequencer goes
/// on reading. A peer whose turn took long then rests until that is durable and the edits which
/// waited for it are in a commit, so nobody waits for two of its commands.
///
/// Calls about a peer that has left do nothing.
class Sequencer {
public:
    /// Receives the events that the sequencer does not handle itself.
    class Delegate {
    public:
        virtual ~Delegate() = default;
        virtual void moved_cursor(PeerId id, CursorPlace cursor) = 0;
        virtual void described_file(PeerId id, SharedFile file) = 0;
        virtual void asked(PeerId id, const proto::Request& request) = 0;
        /// While this holds, the peer gets no turn. Call resume() when it may have changed.
        virtual bool awaits_replies(PeerId id) const = 0;
        virtual void used_up_input(PeerId id) = 0;
        /// The peer has said goodbye or broken the protocol, and must leave().
        virtual void ended(PeerId id, const Error& cause) = 0;
        virtual void start(Job job) = 0;
    };

    Sequencer(StoredRoom stored, SequencerLimits limits, Delegate& delegate);
    Sequencer(const Sequencer&) = delete;
    Sequencer& operator=(const Sequencer&) = delete;
    ~Sequencer();

    /// Succeeds if the client's commands can run exactly once.
    Result<> check(const Hello& hello);
    /// An earlier connection of the same client must have left.
    void join(PeerId id, const Hello& hello);
    void leave(PeerId id);
    void set_calendar_ahead(Duration ahead) { calendar_ahead_ = ahead; }
    void set_policy(Policy policy) { policy_ = policy; }

    /// Whether the peer's input is used up. Read its socket only then, to slow a fast sender down.
    bool wants_input(PeerId id) const;
    void receive(PeerId id, std::string_view bytes);
    void resume(PeerId id);
    /// Null if the peer's client has sent no commands.
    const Outcomes* outcomes_of(PeerId id);

    /// Gives the peers turns for a short while. For `anyone_here`, see RulesInForce::deadline().
    void work(Time now, bool anyone_here);
    bool has_work() const { return !readers_.empty() || can_start_turn() || has_job(); }
    /// The turn that work() has left for another thread. No commit can be taken until it has ended,
    /// so ask for one first.
    std::optional<Job> take_job();
    /// When to call work() even if nothing happens.
    std::optional<Time> deadline(bool anyone_here) const;

    /// What to store next. There is no other until saved() or save_failed().
    std::optional<PreparedCommit> take_commit(Time now, bool closing);
    /// Returns the clients that have new outcomes.
    std::vector<ClientId> saved(const Receipt& receipt);
    /// Goes back to what the store has, and refuses the commands that it lacks.
    void save_failed(const Error& cause, StoredRoom stored, Time now);
    /// Null while a job has it.
    const Journal* journal() const { return journal_.get(); }

private:
    /// A turn for another thread.
    struct LongTurn {
        PeerId peer = 0;
        ClientId client = 0;
        Turn turn;
    };

    Sender* find(PeerId id) const;
    /// Null if that one has left.
    Sender* take_first(std::deque<PeerId>& queue);
    void enqueue(Sender& sender);
    void read_message(Sender& sender);
    Result<> handle(Sender& sender, std::shared_ptr<const proto::ClientMessage> message);

    bool has_job() const { return long_turn_ && journal_; }
    bool can_start_turn() const;
    /// Skips the commands that have run before.
    Turn next_turn(Sender& sender, Time now);
    /// Returns the outcome of its quick part.
    Turn::Outcome take_turn(Sender& sender, Time now);
    void finish_long_turn(LongTurn& ended);
    void record_outcome(ClientId id, Turn& turn);
    /// Returns whether the sender may go on at once.
    bool move_on(Sender& sender, Turn& turn);
    /// Refuses the newest command of that client.
    void refuse(ClientRecord& client, Error cause);
    void start_restore_if_ready(Sender& sender);
    void wake_rested();

    SequencerLimits limits_;
    Delegate& delegate_;
    std::shared_ptr<Journal> journal_;
    Duration calendar_ahead_{};
    Upkeep upkeep_;
    ClientRecords clients_;
    Policy policy_;

    std::unordered_map<PeerId, std::unique_ptr<Sender>> senders_;
    // Peers that have a message to read, and those that have commands to run.
    std::deque<PeerId> readers_;
    std::deque<PeerId> turns_;
    std::shared_ptr<LongTurn> long_turn_;
    std::vector<PeerId> resting_;
    /// Peers held back by the rate limit, keyed by the time when they may go on.
    std::multimap<Time, PeerId> throttled_;
    /// Peers whose `restore` or `revert` needs entries that are not durable yet.
    std::vector<PeerId> awaiting_commit_;

    Seq durable_seq_;
    Seq saving_up_to_ = 0;
    std::size_t stored_bytes_;
    /// The refusals that `stored_bytes_` does not count yet, and those of them in the commit under
    /// way.
    std::size_t growth_ = 0;
    std::size_t growth_being_saved_ = 0;
    bool has_unsaved_commands_ = false;
    bool is_saving_ = false;
    /// After a failed commit, deadlines wait a moment, or they would retry a failing store at once.
    Time deadlines_paused_until_;
};

}  // namespace hanji::server
