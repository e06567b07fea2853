#pragma once

#include <functional>
#include <future>
#include <thread>

#include "common/base/time.hpp"

namespace hanji {

/// Has an app updated soon. Any thread may call it, and it does not wait.
using Wake = std::function<void()>;

/// Work on a thread of its own, which calls `wake` when it is done.
template <class Value>
struct BackgroundTask {
    template <class Work>
    BackgroundTask(const Wake& wake, Work work) {
        std::packaged_task<Value()> task(std::move(work));
        result = task.get_future();
        thread = std::jthread([wake, task = std::move(task)]() mutable {
            task();
            wake();
        });
    }
    bool is_done() const { return result.wait_for(Duration{}) == std::future_status::ready; }

    std::future<Value> result;
    std::jthread thread;
};

}  // namespace hanji
