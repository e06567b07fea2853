#pragma once

#include "client/view/surface.hpp"

namespace hanji {

enum class ColourDepth : std::uint8_t { sixteen, indexed, direct };

/// Goes by the names alone, since this machine's terminfo may not know the guest's terminal.
ColourDepth colour_depth_of(std::string_view term, std::string_view colorterm);

/// Turns frames into the bytes that change a terminal from each to the next. It uses only sequences
/// that every terminal like xterm has.
class TerminalWriter {
public:
    explicit TerminalWriter(ColourDepth depth) : depth_(depth) {}

    /// The first frame also takes over the screen and the mouse.
    std::string show(Surface frame);
    /// The next frame is written whole.
    void repaint() { shown_ = Surface({}); }
    /// Gives the terminal back as it was.
    std::string release();

private:
    Style within_depth(Style style) const;
    void move_to(Point place, std::string& bytes);
    void put(Point place, const Cell& cell, std::string& bytes);

    ColourDepth depth_;
    bool has_screen_ = false;
    Surface shown_{{}};
    // The terminal's state.
    Style style_;
    std::optional<Point> place_;
    bool shows_cursor_ = true;
};

}  // namespace hanji
