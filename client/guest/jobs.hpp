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

    /// Runs `work`, and then `done` with its result. If it cannot start, `done` runs at once.
    /// Running out of memory or threads is an error of that job alone.
    template <class Work, class Done>
    void run(Work work, const Done& done) {
        const auto started = start([work = std::move(work), done] {
            done([&]() -> decltype(work()) {
                try {
                    return work();
                } catch (const std::exception& error) {
                    return fail(ErrorKind::unavailable, "the gateway could not do it: {}",
                                error.what());
                }
            }());
        });
        if (!started) done(fail(started.error()));
    }

private:
    Result<> start(std::function<void()> work);

    std::mutex mutex_;
    std::condition_variable ended_;
    int running_ = 0;
};

}  // namespace hanji::guest
