#pragma once

#include <functional>

#include "client/replay/playback_clock.hpp"
#include "client/replay/player_bars.hpp"
#include "client/view/app.hpp"
#include "client/view/line_editor.hpp"
#include "client/view/viewport.hpp"
#include "client/view/widgets.hpp"

namespace hanji {

/// Shows a recording, with a timeline to move along it.
class Player : public App {
public:
    struct Options {
        double speed = 1;
        /// It is inside the editor: it starts paused at the newest entry, and has `restore`.
        bool live = false;
        std::optional<Rect> selection;
        /// A cell to have in view at first.
        Point focus;
        /// Gets the `restore` that the user asks for on leaving.
        std::function<void(Command)> restore;
    };

    Player(Archive& archive, Options options);

    void update(Time now, Size screen) override;
    void handle(const InputEvent& event) override;
    Surface render() override;
    std::optional<Time> deadline() const override { return clock_.deadline(); }
    TerminalRequests take_requests() override { return std::exchange(requests_, {}); }

    const PlaybackClock& clock() const { return clock_; }

private:
    enum class Drag : std::uint8_t { none, timeline, selection };

    void start();
    void report(const Result<>& result);
    void place_view();
    void handle_key(KeyPress press);
    void handle_mouse(const Mouse& mouse);
    void seek(std::int64_t seq);
    void seek_mark(int direction);
    Result<> go_to(const std::string& target);
    void restore();
    std::int64_t seq() const { return static_cast<std::int64_t>(clock_.playback().seq()); }
    void open_help();
    PlayerBars bars() const;

    Archive& archive_;
    Options options_;
    PlaybackClock clock_;
    /// Of the whole recording.
    std::vector<Mark> marks_;
    Viewport viewport_;
    Time now_;
    Size screen_;
    bool started_ = false;
    Seq revealed_ = 0;
    std::string trouble_;

    Drag drag_ = Drag::none;
    Point anchor_;
    LineEditor target_;
    bool asking_target_ = false;
    std::optional<TextPanel> help_;

    TerminalRequests requests_;
};

}  // namespace hanji
