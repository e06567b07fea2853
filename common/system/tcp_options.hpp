#pragma once

#include <chrono>

// The TCP options that POSIX lacks. A socket that does not take one is left as it is.
namespace hanji {

struct KeepaliveTimes {
    /// The silence before the first probe.
    std::chrono::seconds idle{};
    std::chrono::seconds between_probes{};
    /// The connection ends once so many have gone unanswered.
    int probes = 0;
};

/// They apply while SO_KEEPALIVE is set.
void set_keepalive_times(int socket, KeepaliveTimes times);

/// The socket is writable only while fewer than `bytes` are waiting to be sent.
void limit_unsent_bytes(int socket, int bytes);

}  // namespace hanji
