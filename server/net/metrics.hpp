#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "server/net/failing_rooms.hpp"

namespace hanji::server {

/// Any thread may count.
struct Metrics {
    using Number = std::atomic<std::int64_t>;

    Number connections = 0;
    Number rooms_loaded = 0;
    FailingRooms rooms_failing;
    Number connections_refused = 0;
    Number entries = 0;
    Number commits = 0;
    Number commit_microseconds = 0;
    Number commit_failures = 0;

    /// In Prometheus's text format.
    std::string text();
};

}  // namespace hanji::server
