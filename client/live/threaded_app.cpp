#include "client/live/threaded_app.hpp"

#include "client/view/theme.hpp"

namespace hanji {
namespace {

/// Most work takes less, and is then shown in the frame of the key that caused it.
constexpr Duration wait_for_frame{15};
constexpr Duration time_until_note{300};

bool is_closing_key(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    return press != nullptr && (*press == KeyPress{key::escape} || press->is('q') ||
                                press->is_ctrl('q') || press->is_ctrl('c'));
}

}  // namespace

ThreadedApp::ThreadedApp(std::unique_ptr<App> app, std::stop_source stop, Wake wake)
    : app_(std::move(app)),
      stop_(std::move(stop)),
      wake_(std::move(wake)),
      thread_([this] { work(); }) {}

void ThreadedApp::update(Time now, Size screen) {
    Lock lock(mutex_);
    now_ = now;
    const bool is_resized = std::exchange(screen_, screen) != screen;
    if (is_resized || (!is_busy_ && deadline_ && *deadline_ <= now)) hand_over(lock);
}

void ThreadedApp::handle(const InputEvent& event) {
    Lock lock(mutex_);
    if (late_since_ && is_closing_key(event)) {
        quits_ = true;
        return;
    }
    events_.push_back(event);
    hand_over(lock);
}

void ThreadedApp::hand_over(Lock& lock) {
    has_work_ = is_busy_ = true;
    changed_.notify_all();
    if (!late_since_ && !changed_.wait_for(lock, wait_for_frame, [&] { return !is_busy_; }))
        late_since_ = now_;
}

void ThreadedApp::work() {
    Lock lock(mutex_);
    while (changed_.wait(lock, stop_.get_token(), [&] { return has_work_; }) && !quits_ &&
           !stop_.stop_requested()) {
        has_work_ = false;
        const auto [now, screen, events] = std::tuple(now_, screen_, std::exchange(events_, {}));
        lock.unlock();

        app_->update(now, screen);
        bool quits = false;
        for (const InputEvent& event : events) {
            if (quits || stop_.stop_requested()) break;
            app_->handle(event);
            quits = app_->take_requests().quit;
        }
        Surface frame = app_->render();

        lock.lock();
        frame_ = std::move(frame);
        deadline_ = app_->deadline();
        quits_ = quits_ || quits;
        is_busy_ = has_work_;
        if (late_since_) wake_();
        if (!is_busy_) late_since_.reset();
        changed_.notify_all();
    }
}

Surface ThreadedApp::render() {
    const Lock lock(mutex_);
    Surface surface = frame_.size() == screen_ ? frame_ : Surface(screen_);
    if (late_since_ && now_ >= *late_since_ + time_until_note) {
        const int y = screen_.height - 1;
        surface.fill({0, y, screen_.width, y + 1}, Cell(Glyph(), theme::bar));
        surface.write({1, y}, "Waiting for the history; Esc closes", theme::notice);
    }
    return surface;
}

std::optional<Time> ThreadedApp::deadline() const {
    const Lock lock(mutex_);
    if (!late_since_) return deadline_;
    const Time note_due = *late_since_ + time_until_note;
    return now_ < note_due ? std::optional(note_due) : std::nullopt;
}

TerminalRequests ThreadedApp::take_requests() {
    const Lock lock(mutex_);
    return {.quit = quits_};
}

}  // namespace hanji
