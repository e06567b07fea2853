#pragma once

#include <unordered_map>

#include "client/terminal/traits.hpp"
#include "client/view/app.hpp"

namespace hanji {

/// Turns frames into the bytes that change a terminal from each to the next. It needs only the
/// sequences of ECMA-48 that every terminal like xterm has. It asks for kitty's keys and for
/// synchronised output without waiting for an answer, since a terminal that lacks them ignores
/// that.
class TerminalWriter {
public:
    explicit TerminalWriter(TerminalTraits traits) : traits_(traits) {}

    /// The first frame also takes over the screen, the keys and the mouse.
    std::string show(Surface frame);
    /// The next frame is written whole.
    void repaint() { shown_ = Surface({}); }
    /// Carries out those that are about the screen and the clipboard.
    std::string serve(const TerminalRequests& requests);
    /// Gives the terminal back as it was, until the next frame.
    std::string release();
    /// What release() writes while it has the terminal.
    std::string release_sequence() const;

private:
    Colour within_depth(Colour colour);
    void move_to(Point place, std::string& bytes);
    void put(Point place, const Cell& cell, std::string& bytes);
    void put_changes(const Surface& frame, int y, std::string& bytes);
    void show_cursor(bool shows, std::string& bytes);

    TerminalTraits traits_;
    /// By a colour's code. Finding the nearest takes longer than writing a cell.
    std::unordered_map<std::uint32_t, Colour> nearest_colours_;
    bool has_screen_ = false;
    Surface shown_{{}};
    // The terminal's state.
    Style style_;
    std::optional<Point> place_;
    bool shows_cursor_ = true;
};

}  // namespace hanji
