#pragma once

#include <optional>
#include <string>

#include "client/input/events.hpp"
#include "client/view/surface.hpp"
#include "common/base/time.hpp"

namespace hanji {

/// What an app wants of its terminal, besides frames.
struct TerminalRequests {
    bool quit = false;
    bool suspend = false;
    bool repaint = false;
    /// Between one column and two, for glyphs of ambiguous width.
    bool switches_ambiguous_width = false;
    std::optional<std::string> clipboard;
    /// The name of an action that was left to the screen.
    std::string_view action;
};

/// A full-screen program, as a state machine from events to frames. It needs no terminal.
class App {
public:
    App() = default;
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    virtual ~App() = default;

    /// Catches up with the time, the screen's size and whatever else the app follows. It comes
    /// before any other call, and again whenever one of those may have changed.
    virtual void update(Time now, Size screen) = 0;
    virtual void handle(const InputEvent& event) = 0;
    virtual Surface render() = 0;

    /// When to update() even if nothing happens.
    virtual std::optional<Time> deadline() const = 0;
    virtual TerminalRequests take_requests() = 0;
    /// The terminal has gone, or the process has been told to stop.
    virtual void interrupt() {}
};

}  // namespace hanji
