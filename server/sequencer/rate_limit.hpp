#pragma once

#include <algorithm>
#include <limits>

#include "common/base/time.hpp"

namespace hanji::server {

/// Holds one connection to so many commands a second. Each command moves a time forward, and the
/// connection waits while that lies in the future.
class RateLimit {
public:
    /// 0 is no limit.
    explicit RateLimit(std::size_t per_second)
        : cost_(per_second == 0 ? 0 : 1'000'000 / per_second) {}

    /// How many commands may run now, unless it has to wait.
    int allowance(Time now) const {
        if (cost_.count() == 0) return std::numeric_limits<int>::max();
        return static_cast<int>(std::max<std::int64_t>((now - start(now)) / cost_, 0) + 1);
    }

    /// Returns until when the connection must wait, if it must.
    std::optional<Time> count(int commands, Time now) {
        allowed_at_ = start(now) + commands * cost_;
        if (allowed_at_ <= now) return std::nullopt;
        return std::chrono::ceil<Duration>(allowed_at_);
    }

private:
    using FineTime = std::chrono::sys_time<std::chrono::microseconds>;

    FineTime start(Time now) const {
        // A short burst is free, which also makes up for timers that fire late.
        constexpr Duration burst{100};
        return std::max<FineTime>(allowed_at_, now - burst);
    }

    std::chrono::microseconds cost_;
    FineTime allowed_at_;
};

}  // namespace hanji::server
