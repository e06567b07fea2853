#pragma once

#include <chrono>
#include <optional>

namespace hanji {

using Duration = std::chrono::milliseconds;

/// Time since 1970. State machines are handed it, so tests can choose it.
using Time = std::chrono::sys_time<Duration>;

constexpr Time time_from_ms(std::int64_t since_1970) {
    return Time(Duration(since_1970));
}

constexpr std::int64_t to_ms(Time time) {
    return time.time_since_epoch().count();
}

/// The first of two deadlines, either of which may be missing.
constexpr std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
    return !a || (b && *b < *a) ? b : a;
}

}  // namespace hanji
