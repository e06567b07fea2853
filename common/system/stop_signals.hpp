#pragma once

#include <csignal>
#include <functional>
#include <thread>

namespace hanji {

/// Holds back SIGINT, SIGTERM and SIGHUP, so that a program can close its rooms first. Make it
/// before any other thread, since those inherit the mask. A signal that is ignored, as under nohup,
/// stays so.
class StopSignals {
public:
    StopSignals();

    /// Waits for one of them.
    void wait() const;
    /// Until the thread that this returns is destroyed, a signal runs `close` on it, and then ends
    /// the process as it usually would.
    std::jthread close_before_dying(std::function<void()> close) const;

private:
    sigset_t signals_{};
};

}  // namespace hanji
