#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "common/base/result.hpp"

namespace hanji::guest {

/// Runs work that waits, such as a script or an export, each on a thread of its own.
class Jobs {
public:
    static constexpr int max_running = 200;

    Jobs() = default;
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;
    /// Waits for those that are running.
    ~Jobs();

    Result<> start(std::function<void()> work);

private:
    std::mutex mutex_;
    std::condition_variable ended_;
    int running_ = 0;
};

}  // namespace hanji::guest
