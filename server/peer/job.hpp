#pragma once

#include <functional>

#include "common/log/archive.hpp"

namespace hanji::server {

/// Work for another thread, because it may be slow.
struct Job {
    /// Its host gives each kind threads of its own, so that nothing quick waits for anything slow.
    enum class Kind : std::uint8_t {
        reading,         ///< It waits for the store a few times.
        long_reading,    ///< It may read the whole log.
        computing,       ///< It leaves the store alone, and is usually over at once.
        long_computing,  ///< It leaves the store alone, and is known to be slow.
    };

    Kind kind = Kind::reading;
    /// The function that it returns is then to be called on the room's thread.
    std::function<std::function<void()>(Archive&)> run;
};

}  // namespace hanji::server
