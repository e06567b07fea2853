#pragma once

#include <deque>
#include <random>
#include <set>

#include "client/sync/session.hpp"
#include "common/log/log_reader.hpp"
#include "server/room/room.hpp"
#include "tests/simulation/recording_store.hpp"
#include "tests/support/naive_room.hpp"

namespace hanji {

/// The real room, history and sessions, under a clock, a network and a store that one seed decides.
/// It throws as soon as a promise is broken.
class World {
public:
    explicit World(std::uint64_t seed);

    /// Edits, restores, reverts, delays, splits reads, stalls, disconnects, silences links, fails
    /// commits, turns clients away, kills them, crashes and replaces the store, at random.
    void misbehave(int events);
    /// Stops the faults, lets everything arrive, and checks the outcome.
    void heal_and_check();

    /// How often each of the rarer things has happened.
    struct Tally {
        std::size_t silent_links = 0;
        std::size_t passing_failures = 0;
        std::size_t replaced_stores = 0;
        std::size_t lost_edits = 0;
        std::size_t resumed_sessions = 0;
        /// Undos and redos that took a move back, and those that could not.
        std::size_t reversed_moves = 0;
        std::size_t passed_steps = 0;
    };
    const Tally& tally() const { return tally_; }
    /// How many entries of the checked log have that verb.
    std::size_t count_of(Verb verb) { return verb_counts_[verb]; }
    Seq entries() { return store_->last_seq().value(); }

private:
    struct Actor {
        std::string name;
        Session session;
        std::vector<Command> submitted;
        std::set<Ticket> refused;
        /// Acknowledged, and then lost with a store. It has yet to be told if `is_owed_warning`.
        std::set<Ticket> lost;
        bool is_owed_warning = false;
        /// A position of its replica that the present store may not have.
        std::optional<Position> outdated;
        /// The newest entry that its client had when it heard of each outcome.
        std::vector<Seq> settled_at;

        bool dialled = false;
        bool stalled = false;
        /// The link drops everything, and has for that many ticks. Neither end is told.
        std::optional<int> silent_for;
        server::PeerId peer = 0;
        PacketReader first_bytes;
        std::string to_server;
        std::string to_client;
    };

    int below(int limit) { return static_cast<int>(random_() % limit); }
    /// Removes some of the bytes, or when healing all.
    std::string take_some(std::string& bytes);
    Command random_command();
    Command random_move_or_write();

    void act(Actor& actor);
    void carry_to_server(Actor& actor);
    void carry_to_client(Actor& actor);
    void cut_off(Actor& actor);
    /// Cuts the actor off with a failure that says to try again.
    void turn_away(Actor& actor);
    /// Ends the actor's session, and takes its unsent work up in another.
    void kill(Actor& actor);
    void tick();
    void run_server();
    /// Takes one job a stage further: it reads the log, or gives the room its result.
    void advance_job();
    void finish_commit();
    void fail_commit();
    void crash();
    /// Closes the room as its host does when it cannot tell what became of a commit.
    void abandon();
    void replace_store();
    void rare_fault(Actor& actor);

    void check_screen(Actor& actor);
    void check_log();
    /// Skips the actor's commands that have left no entry, and returns how many are done.
    static Ticket skip_refused(const Actor& actor, Ticket done);
    /// Runs a revert that has read the log up to some entry since `earliest`, if one gives `entry`.
    bool model_revert(NaiveRoom& model, const Entry& entry, int client, const Command& command,
                      Seq earliest);

    std::mt19937_64 random_;
    server::RoomLimits limits_;
    Time now_ = time_from_ms(1'700'000'000'000);
    std::unique_ptr<RecordingStore> store_ = std::make_unique<RecordingStore>(1);
    /// How many more connections find the room locked.
    int locked_for_ = 0;
    Tally tally_;
    std::unique_ptr<server::Room> room_;
    std::optional<server::PreparedCommit> prepared_;
    std::deque<server::Job> jobs_;
    std::deque<std::function<void()>> job_results_;
    std::deque<Actor> actors_;
    std::map<Verb, std::size_t> verb_counts_;
    /// Its people move cells, so that NaiveMoves is the model, and not NaiveRoom.
    bool has_moves_ = false;
    std::size_t glyphs_used_ = 0;
    bool healing_ = false;

    /// The canvas after each durable entry.
    std::vector<Canvas> replayed_{Canvas()};
};

}  // namespace hanji
