#pragma once

#include <map>

#include "tests/simulation/servers.hpp"

namespace hanji {

/// What PostgreSQL is to a service: the store, the room's owner and epoch, and the nodes' leases.
class Database {
public:
    /// A node's number for as long as one session lasts. 0 is none.
    using Session = std::uint64_t;

    /// Without `checks_epoch`, a commit is only checked against the end of the log.
    Database(Environment& environment, bool checks_epoch)
        : environment_(environment), checks_epoch_(checks_epoch) {}

    Session begin_session();
    void end_session(Session session) { leases_.erase(session); }
    /// Returns false if the session has ended.
    bool renew(Session session);
    /// Ends every session.
    void restart() { leases_.clear(); }

    /// 0 unless it has a lease.
    Session live_owner() const { return is_live(owner_) ? owner_ : 0; }
    /// Returns the new epoch, unless another has the room.
    std::optional<std::uint64_t> acquire(Session session);
    void evict(Session session);
    bool is_current(std::uint64_t epoch) const { return epoch == epoch_; }

    Result<server::Receipt> commit(std::uint64_t epoch, server::PreparedCommit prepared);
    /// A commit whose sender has given up, and which is still on its way.
    void send_late(std::uint64_t epoch, server::PreparedCommit prepared);
    void land_late_commit();
    void drop_late_commits() { late_commits_.clear(); }

    /// The log as a node sees it that does or does not reach the database.
    Archive& archive(bool is_reachable);
    /// Commits that the end of the log alone would have let in.
    std::size_t stale_commits() const { return stale_commits_; }

private:
    class Unreachable : public Archive {
        static auto failure() {
            return fail(ErrorKind::unavailable, "the database is out of reach");
        }
        RoomInfo info() override { return {}; }
        Result<Seq> last_seq() override { return failure(); }
        Result<std::vector<SealedBatch>> batches(Seq, std::optional<Point>) override {
            return failure();
        }
        Result<std::optional<Checkpoint>> checkpoint_at(Seq) override { return failure(); }
    };

    bool is_live(Session session) const;

    Environment& environment_;
    bool checks_epoch_;
    std::map<Session, Time> leases_;
    Session last_session_ = 0;
    Session owner_ = 0;
    std::uint64_t epoch_ = 0;
    std::deque<std::pair<std::uint64_t, server::PreparedCommit>> late_commits_;
    std::size_t stale_commits_ = 0;
    Unreachable unreachable_;
};

}  // namespace hanji
