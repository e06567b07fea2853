#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "common/wire/packets.hpp"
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
    Number bytes_sent = 0;

    // Of a node. Its loaded rooms are those that it owns.
    Number rooms_followed = 0;
    Number rooms_without_owner = 0;
    Number links = 0;
    Number evictions = 0;

    void count_sent(std::span<const Packet> packets) {
        std::size_t bytes = 0;
        for (const Packet& packet : packets) bytes += packet->size();
        bytes_sent.fetch_add(static_cast<std::int64_t>(bytes), std::memory_order_relaxed);
    }
};

}  // namespace hanji::server
