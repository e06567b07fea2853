#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace hanji::server {

/// Any thread may count.
struct Metrics {
    using Number = std::atomic<std::int64_t>;

    Number connections = 0;
    Number rooms_loaded = 0;
    /// Rooms whose last commit has failed.
    Number rooms_failing = 0;
    Number connections_refused = 0;
    Number entries = 0;
    Number commits = 0;
    Number commit_microseconds = 0;
    Number commit_failures = 0;

    /// In Prometheus's text format.
    std::string text() const;
};

}  // namespace hanji::server
