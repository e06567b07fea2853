#pragma once

#include <deque>
#include <set>

#include "client/sync/session.hpp"
#include "tests/simulation/servers.hpp"
#include "tests/support/naive_room.hpp"

namespace hanji {

/// The real room, history and sessions, under a clock, a network and a store that one seed decides.
/// It throws as soon as a promise is broken.
class World {
public:
    using MakeServers = std::function<std::unique_ptr<Servers>(Environment&)>;

    World(std::uint64_t seed, const MakeServers& make_servers);

    /// Edits, restores, reverts, delays, splits reads, stalls, disconnects, silences links, fails
    /// commits, turns clients away, kills them, crashes and replaces the store, at random.
    /// Each fault of a server is `server_faults` times as likely as usual.
    void misbehave(int events, int server_faults = 1);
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
    Seq entries() { return store().last_seq().value(); }

private:
    struct Actor {
        std::string name;
        Session session;
        std::vector<Command> submitted;
        std::set<Ticket> refused;
        /// Acknowledged, and then lost with a store. It has yet to be told if `is_owed_warning`.
        std::set<Ticket> lost;
        bool is_owed_warning = false;
        Ticket settled_in_earlier_store = 0;
        /// A position of its replica that the present store may not have.
        std::optional<Position> outdated;
        /// The newest entry that its client had when it heard of each outcome.
        std::vector<Seq> settled_at;

        bool dialled = false;
        bool stalled = false;
        /// The link drops everything, and has for that many ticks. Neither end is told.
        std::optional<int> silent_for;
        std::shared_ptr<Entrance> entrance;
        server::PeerId peer = 0;
        PacketReader first_bytes;
        std::string to_server;
        std::string to_client;
    };

    int below(int limit) { return environment_.below(limit); }
    RecordingStore& store() const { return *environment_.store; }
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
    /// Cuts off those whose server has closed their connection.
    void notice_closed_connections();
    /// Closes the room as its host does when it cannot tell what became of a commit.
    void abandon();
    void replace_store();
    void rare_fault(Actor& actor);

    bool has_healed();
    void check_screen(Actor& actor);
    void check_stored_outcomes();
    void check_log();
    /// Skips the actor's commands that have left no entry, and returns how many are done.
    static Ticket skip_refused(const Actor& actor, Ticket done);
    /// Runs a revert that has read the log up to some entry since `earliest`, if one gives `entry`.
    bool model_revert(NaiveRoom& model, const Entry& entry, int client, const Command& command,
                      Seq earliest);

    Environment environment_;
    std::unique_ptr<Servers> servers_;
    /// How many more connections find the room locked.
    int locked_for_ = 0;
    Tally tally_;
    std::deque<Actor> actors_;
    std::map<Verb, std::size_t> verb_counts_;
    /// Its people move cells, so that NaiveMoves is the model, and not NaiveRoom.
    bool has_moves_ = false;
    bool is_mostly_refused_ = false;
    std::size_t glyphs_used_ = 0;
    /// As the store had them after that many commits.
    server::ClientRecords records_;
    std::size_t commits_read_ = 0;

    /// The canvas after each durable entry.
    std::vector<Canvas> replayed_{Canvas()};
};

}  // namespace hanji
