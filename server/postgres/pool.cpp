#include "server/postgres/pool.hpp"

#include "server/store/shared_catalog.hpp"

namespace hanji::server::postgres {

using namespace std::chrono_literals;

Pool::Pool(std::string connection_string, Connection first, Warn warn)
    : connection_string_(std::move(connection_string)), warn_(std::move(warn)) {
    idle_.push_back(std::move(first));
}

Result<Connection> Pool::borrow() {
    for (const std::scoped_lock lock(mutex_); !idle_.empty();) {
        Connection connection = std::move(idle_.back());
        idle_.pop_back();
        if (connection.is_usable()) return connection;
    }
    return connect();
}

Result<Rows> Pool::run(const std::string& sql, std::span<const Value> values,
                       Connection::Patience patience) {
    if (Clock::now() > reachable_until_.load()) return fail(database_unavailable());
    auto connection = borrow();
    if (!connection) return fail(report(connection.error()));
    auto rows = connection->run(sql, values, patience);
    {
        const std::scoped_lock lock(mutex_);
        // What has cut this one off may have cut the others off too, without a word.
        if (!rows && rows.error().kind == ErrorKind::unavailable) {
            idle_.clear();
        } else {
            idle_.push_back(*std::move(connection));
        }
    }
    return rows ? rows : fail(report(rows.error()));
}

Error Pool::report(const Error& cause) {
    if (cause.kind != ErrorKind::unavailable && cause.kind != ErrorKind::storage) return cause;
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    if (cause.kind == ErrorKind::storage) refusing_until_ = now + 5s;
    std::erase_if(complaints_, [&](const auto& complaint) { return complaint.second <= now; });
    if (complaints_.try_emplace(cause.message, now + 30s).second)
        warn_("the database: " + cause.message);
    return database_unavailable();
}

bool Pool::is_refusing() {
    const std::scoped_lock lock(mutex_);
    return Clock::now() < refusing_until_;
}

}  // namespace hanji::server::postgres
