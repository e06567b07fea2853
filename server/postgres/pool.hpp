#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "server/postgres/connection.hpp"

namespace hanji::server::postgres {

/// Lends a connection to each statement, so it has no more than there are threads that call it.
///
/// Trouble with the database is logged, and callers see it as `unavailable` in words that are fit
/// for any client. So edits wait for the database, and are not refused.
class Pool {
public:
    using Clock = std::chrono::steady_clock;
    using Warn = std::function<void(const std::string&)>;

    Pool(std::string connection_string, Connection first, Warn warn);

    Result<Rows> run(const std::string& sql, std::span<const Value> values,
                     Connection::Patience patience = Connection::usual_patience);
    Result<Rows> run(const std::string& sql, std::initializer_list<Value> values = {}) {
        return run(sql, std::span(values));
    }

    /// After this time, statements fail at once. Otherwise a silent database would have each of
    /// them wait its turn, and then its own time-out.
    void set_reachable_until(Clock::time_point time) { reachable_until_ = time; }

    /// A connection of the caller's own. Give its errors to report().
    Result<Connection> connect() const { return Connection::open(connection_string_); }
    /// Logs the cause unless it has just done so, and returns what a client may be told.
    Error report(const Error& cause);
    /// Whether the database has just refused a statement, as it does when its disk is full.
    bool is_refusing();

private:
    Result<Connection> borrow();

    std::string connection_string_;
    Warn warn_;
    std::atomic<Clock::time_point> reachable_until_ = Clock::time_point::max();
    std::mutex mutex_;
    std::vector<Connection> idle_;
    /// Until when each complaint is left out of the log.
    std::map<std::string, Clock::time_point> complaints_;
    Clock::time_point refusing_until_;
};

}  // namespace hanji::server::postgres
