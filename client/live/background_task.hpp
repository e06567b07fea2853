#pragma once

#include <future>
#include <thread>

#include "common/base/time.hpp"
#include "common/system/wake_event.hpp"

namespace hanji {

/// Work on a thread of its own, which signals `wake` when it is done.
template <class Value>
struct BackgroundTask {
    template <class Work>
    BackgroundTask(const WakeEvent& wake, Work work) {
        std::packaged_task<Value()> task(std::move(work));
        result = task.get_future();
        thread = std::jthread([&wake, task = std::move(task)]() mutable {
            task();
            wake.signal();
        });
    }
    bool is_done() const { return result.wait_for(Duration{}) == std::future_status::ready; }

    std::future<Value> result;
    std::jthread thread;
};

}  // namespace hanji
