#pragma once

#include "common/base/time.hpp"

namespace hanji {

/// Decides when one end of a connection sends a heartbeat, and when it gives the other end up.
///
/// It counts ticks and not time. A process that was stopped or busy then sees one tick, and reads
/// what has arrived meanwhile before it blames the link.
class Pulse {
public:
    static constexpr Duration tick_time = std::chrono::seconds(2);
    static constexpr int ticks_between_heartbeats = 2;
    static constexpr int ticks_until_dead = 7;
    /// A node of a service sends a heartbeat at every tick, and a client can turn to another node.
    static constexpr int ticks_until_node_is_dead = 4;

    void heard() { silent_ticks_ = 0; }
    void sent() { quiet_ticks_ = 0; }
    void tick() {
        ++silent_ticks_;
        ++quiet_ticks_;
    }

    bool is_heartbeat_due(int ticks = ticks_between_heartbeats) const {
        return quiet_ticks_ >= ticks;
    }
    /// Since something last arrived, and since something was last sent.
    int silent_ticks() const { return silent_ticks_; }
    int quiet_ticks() const { return quiet_ticks_; }

private:
    int silent_ticks_ = 0;
    int quiet_ticks_ = 0;
};

}  // namespace hanji
