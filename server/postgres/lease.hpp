#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "server/postgres/pool.hpp"
#include "server/store/shared_catalog.hpp"

namespace hanji::server::postgres {

/// Keeps this node among the live ones, with a thread and a session of its own. One lease covers
/// all of the node's rooms, so its cost does not grow with them. Any thread may call it, and only
/// start() waits.
///
/// Each session is a new node with a new id, and owns nothing: the database may have been restored
/// since the last. No commit relies on the lease. It only says when a room may be taken.
class Lease {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds length{5};

    explicit Lease(Pool& pool) : pool_(pool) {}

    /// Fails if this node is private and the others are not, or the other way round.
    Result<> start(NodeAddress address);

    /// This node's id. Fails as `unavailable` while it has no lease.
    Result<std::uint64_t> node();
    /// Fails if this node may have lost a room that it got as `node`, before the time `acquired`.
    Result<> check_owns(std::uint64_t room, std::uint64_t node, Clock::time_point acquired);
    std::size_t node_count();
    Duration time_since_renewal();
    /// Gives up every room, and comes back as a new node.
    void resign();

private:
    /// What the last renewal has found.
    struct Status {
        std::uint64_t node = 0;
        /// The time just before the renewal was sent.
        Clock::time_point asked;
        std::set<std::uint64_t> rooms;
        std::size_t node_count = 0;

        bool is_valid() const { return node != 0 && Clock::now() < asked + length; }
    };

    Result<> begin_session();
    Result<> renew();
    void keep_renewing(const std::stop_token& stop);

    Pool& pool_;
    NodeAddress address_;
    /// Only the thread uses these, once it runs.
    std::optional<Connection> session_;
    std::uint64_t session_node_ = 0;

    std::mutex mutex_;
    std::condition_variable_any woken_;
    Status status_;
    Clock::time_point renewed_ = Clock::now();
    bool is_resigning_ = false;
    std::jthread thread_;
};

}  // namespace hanji::server::postgres
