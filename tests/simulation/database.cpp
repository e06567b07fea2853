#include "tests/simulation/database.hpp"

namespace hanji {

Database::Session Database::begin_session() {
    leases_[++last_session_] = {};
    renew(last_session_);
    return last_session_;
}

bool Database::renew(Session session) {
    const auto found = leases_.find(session);
    if (found != leases_.end()) found->second = environment_.now + std::chrono::seconds(5);
    return found != leases_.end();
}

bool Database::is_live(Session session) const {
    const auto found = leases_.find(session);
    return found != leases_.end() && found->second > environment_.now;
}

std::optional<std::uint64_t> Database::acquire(Session session) {
    if (!is_live(session) || (live_owner() != 0 && owner_ != session)) return std::nullopt;
    owner_ = session;
    return ++epoch_;
}

void Database::evict(Session session) {
    if (owner_ != session) return;
    owner_ = 0;
    ++epoch_;
}

Result<server::Receipt> Database::commit(std::uint64_t epoch, server::PreparedCommit prepared) {
    if (epoch != epoch_ && prepared.commit.after == environment_.store->last_seq()) {
        ++stale_commits_;
        if (checks_epoch_) return fail(ErrorKind::fenced, "another node has taken the room");
    }
    auto receipt = std::move(prepared).save_to(*environment_.store);
    require(!checks_epoch_ || receipt.has_value() == (epoch == epoch_),
            "only the owner adds to the log");
    return receipt;
}

void Database::send_late(std::uint64_t epoch, server::PreparedCommit prepared) {
    late_commits_.emplace_back(epoch, std::move(prepared));
}

void Database::land_late_commit() {
    if (late_commits_.empty()) return;
    std::ignore = commit(late_commits_.front().first, std::move(late_commits_.front().second));
    late_commits_.pop_front();
}

Archive& Database::archive(bool is_reachable) {
    if (is_reachable) return *environment_.store;
    return unreachable_;
}

}  // namespace hanji
