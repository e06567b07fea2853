#include "client/guest/jobs.hpp"

#include <thread>

namespace hanji::guest {

Jobs::~Jobs() {
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [&] { return running_ == 0; });
}

Result<> Jobs::start(std::function<void()> work) try {
    const std::scoped_lock lock(mutex_);
    if (running_ >= max_running) {
        return fail(ErrorKind::unavailable,
                    "the gateway is busy with {} scripts and exports; try again", max_running);
    }
    std::thread([this, work = std::move(work)]() mutable {
        // What the work holds must go before the destructor stops waiting.
        std::exchange(work, nullptr)();
        const std::scoped_lock held(mutex_);
        --running_;
        ended_.notify_all();
    }).detach();
    ++running_;
    return {};
} catch (const std::system_error& error) {
    return fail(ErrorKind::unavailable, "the gateway cannot start a thread: {}", error.what());
}

}  // namespace hanji::guest
