#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "client/live/background_task.hpp"
#include "client/view/app.hpp"

namespace hanji {

/// Runs an app that may wait for a server on a thread of its own, so that the screen does not.
/// While the app is held up, this shows its last frame with a note, and the usual keys still close
/// it.
class ThreadedApp : public App {
public:
    /// `stop` is requested when this is destroyed, and must end any wait of the app. `wake` is
    /// called when a frame comes late.
    ThreadedApp(std::unique_ptr<App> app, std::stop_source stop, Wake wake);
    ~ThreadedApp() override { stop_.request_stop(); }

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override;
    TerminalRequests take_requests() override;

private:
    using Lock = std::unique_lock<std::mutex>;

    /// Has the thread catch up, and waits a moment for that unless it is late already.
    void hand_over(Lock& lock);
    void work();

    std::unique_ptr<App> app_;
    std::stop_source stop_;
    Wake wake_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    // For the thread.
    Time now_;
    Size screen_;
    std::vector<InputEvent> events_;
    bool has_work_ = false;
    // From the thread.
    Surface frame_{Size{}};
    std::optional<Time> deadline_;
    bool quits_ = false;
    bool is_busy_ = false;
    /// Since when the screen has gone on without the thread.
    std::optional<Time> late_since_;

    std::jthread thread_;
};

}  // namespace hanji
