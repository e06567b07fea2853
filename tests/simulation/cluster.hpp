#pragma once

#include <list>

#include "server/cluster/follower.hpp"
#include "server/cluster/follower_links.hpp"
#include "tests/simulation/database.hpp"

namespace hanji {

/// Two or three nodes with the real followers and owners. They are killed, frozen, and cut off from
/// each other and from a database that restarts, loses replies and lands commits late.
class Cluster : public Servers {
public:
    /// How often each of the rarer things has happened.
    struct Tally {
        std::size_t owners = 0;
        std::size_t kills = 0;
        std::size_t freezes = 0;
        std::size_t partitions = 0;
        std::size_t restarts = 0;
        std::size_t lost_replies = 0;
        std::size_t evictions = 0;
        /// Rooms taken from a node that still ran them, because its lease was gone.
        std::size_t lapsed_leases = 0;
        /// See Database.
        std::size_t stale_commits = 0;
    };

    Cluster(Environment& environment, bool checks_epoch, Tally& tally);
    ~Cluster() override { tally_.stale_commits += database_.stale_commits(); }

    std::shared_ptr<Entrance> dial() override;
    bool may_dismiss() const override { return true; }

    void run() override;
    void advance_job() override;
    void finish_commit() override;
    void tick() override;

    void fail_commit() override;
    void break_one() override;
    void crash_all() override;

    void heal() override;
    bool is_saving() const override;
    std::vector<const server::Feed*> feeds() const override;

private:
    struct Node;

    /// A connection from a follower to an owner. What was sent arrives even after its end.
    struct Link {
        Node* from = nullptr;
        Node* to = nullptr;
        Database::Session owner_session = 0;
        std::string to_owner;
        std::string to_follower;
        PacketReader first_bytes;
        server::PeerId peer = 0;
        bool is_closed_by_follower = false;
        bool is_closed_by_owner = false;
    };

    struct Owner {
        Owner(const Environment& environment, std::uint64_t acquired)
            : room(environment.load_room(), environment.limits),
              links(room, environment.limits.audience),
              epoch(acquired) {}

        server::Room room;
        server::FollowerLinks links;
        std::uint64_t epoch;
        std::optional<server::PreparedCommit> prepared;
        JobPool jobs;
    };

    struct Node {
        Database::Session session = 0;
        bool is_frozen = false;
        bool reaches_database = true;
        bool reaches_nodes = true;

        std::unique_ptr<server::Follower> follower;
        std::shared_ptr<Entrance> entrance;
        JobPool jobs;
        std::shared_ptr<Link> link;
        /// The owner that did not answer its last link.
        Database::Session silent_owner = 0;

        std::unique_ptr<Owner> owner;
        std::list<std::shared_ptr<Link>> incoming;
    };

    Node& any_node();
    /// More often than not, one that has the room or thinks so.
    Node& likely_owner();
    bool reaches_database(const Node& node) const {
        return node.reaches_database && !is_database_down_;
    }
    static bool carries(const Link& link);

    void run(Node& node);
    void run_follower(Node& node);
    void find_owner(Node& node);
    void lose_link(Node& node);
    void run_owner(Node& node);
    void serve(Node& node, Link& link);
    void greet(Node& node, Link& link);
    void advance_jobs(Node& node);
    void finish_commit(Node& node);
    void renew_lease(Node& node);
    void tick_link(Node& node);
    /// A commit that is under way may land, now or later.
    void close_owner(Node& node);
    void lose_reply(Node& node);
    void kill(Node& node);
    void freeze(Node& node);
    void set_frozen(Node& node, bool is_frozen);

    Environment& environment_;
    Tally& tally_;
    Database database_;
    bool is_database_down_ = false;
    std::deque<Node> nodes_;
    int healing_rounds_ = 0;
};

}  // namespace hanji
