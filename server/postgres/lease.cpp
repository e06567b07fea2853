#include "server/postgres/lease.hpp"

#include "common/system/environment.hpp"

namespace hanji::server::postgres {

using namespace std::chrono_literals;

Result<> Lease::start(NodeAddress address) {
    address_ = std::move(address);
    HANJI_TRY(begin_session());
    // An owner without invites would enforce no lock or revocation for the others.
    const bool is_private = !address_.fingerprint.empty();
    HANJI_ASSIGN(const Rows unlike,
                 session_->run("SELECT FROM hanji.live_nodes WHERE (fingerprint <> '') <> ($1 = 1)",
                               {is_private}));
    if (!unlike.empty() && is_private)
        return fail("this node is private, and the service's others are not; stop them first");
    if (!unlike.empty()) return fail("the service's other nodes are private; add --private");
    HANJI_TRY(renew());
    thread_ = std::jthread([this](const std::stop_token& stop) { keep_renewing(stop); });
    return {};
}

Result<> Lease::begin_session() {
    HANJI_ASSIGN(session_, pool_.connect());
    const std::uint64_t earlier = std::exchange(session_node_, random_id());
    HANJI_TRY(session_->run("SELECT pg_advisory_lock($1)", {session_node_}));
    HANJI_TRY(session_->run(R"(
        WITH gone AS (DELETE FROM hanji.nodes WHERE id = $7 OR lease_until < now() - interval '1 hour')
        INSERT INTO hanji.nodes VALUES ($1, $2, $3, $4, $5, now() + $6 * interval '1 second'))",
                            {session_node_, address_.endpoint.host, address_.endpoint.port,
                             address_.fingerprint, address_.secret, length.count(), earlier}));
    return {};
}

Result<> Lease::renew() {
    Status status{session_node_, Clock::now()};
    // A session is never kept from its own lock, so it does not see itself among the live nodes.
    HANJI_ASSIGN(const Rows rows, session_->run(R"(
        WITH node AS (
            UPDATE hanji.nodes SET lease_until = now() + $2 * interval '1 second' WHERE id = $1 RETURNING id)
        SELECT (SELECT count(*) + 1 FROM hanji.live_nodes), rooms.id
        FROM node LEFT JOIN hanji.rooms ON owner = $1)",
                                                {session_node_, length.count()}));
    if (rows.empty()) return fail(ErrorKind::unavailable, "this node's lease has been removed");
    status.node_count = rows[0].number(0);
    for (int row = 0; row < rows.size(); ++row) status.rooms.insert(rows[row].number(1));

    pool_.set_reachable_until(status.asked + length);
    const std::scoped_lock lock(mutex_);
    renewed_ = Clock::now();
    if (!is_resigning_) status_ = std::move(status);
    return {};
}

void Lease::keep_renewing(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        woken_.wait_for(lock, stop, session_ ? 1000ms : 200ms, [&] { return is_resigning_; });
        if (stop.stop_requested()) return;
        if (std::exchange(is_resigning_, false)) session_.reset();
        lock.unlock();

        const auto renewed =
            (session_ ? Result<>() : begin_session()).and_then([&] { return renew(); });
        if (renewed) continue;
        pool_.report(renewed.error());
        pool_.set_reachable_until(Clock::now());
        session_.reset();
        lock.lock();
        status_ = {};
    }
}

void Lease::resign() {
    const std::scoped_lock lock(mutex_);
    status_ = {};
    is_resigning_ = true;
    woken_.notify_all();
}

Result<std::uint64_t> Lease::node() {
    const std::scoped_lock lock(mutex_);
    if (!status_.is_valid()) return fail(database_unavailable());
    return status_.node;
}

Result<> Lease::check_owns(std::uint64_t room, std::uint64_t node, Clock::time_point acquired) {
    const std::scoped_lock lock(mutex_);
    if (!status_.is_valid() || status_.node != node)
        return fail(ErrorKind::unavailable, "the lease has been lost");
    if (status_.asked > acquired && !status_.rooms.contains(room))
        return fail(ErrorKind::unavailable, "another node has taken the room");
    return {};
}

Duration Lease::time_since_renewal() {
    const std::scoped_lock lock(mutex_);
    return std::chrono::floor<Duration>(Clock::now() - renewed_);
}

std::size_t Lease::node_count() {
    const std::scoped_lock lock(mutex_);
    return status_.is_valid() ? status_.node_count : 0;
}

}  // namespace hanji::server::postgres
