#pragma once

#include <span>

#include "client/replay/playback_clock.hpp"
#include "client/view/button.hpp"
#include "client/view/line_editor.hpp"

namespace hanji {

/// The player's rows below the canvas: the chat, the entry, the timeline and the buttons.
/// It is made for one frame or one click, and must not outlive what it is given.
class PlayerBars {
public:
    static constexpr int rows = 4;
    /// What the player offers to restore.
    enum class Restores : std::uint8_t { nothing, canvas, selection };

    PlayerBars(const PlaybackClock& clock, std::span<const Mark> marks, Restores restores,
               Size screen)
        : clock_(clock), marks_(marks), restores_(restores), screen_(screen) {}

    Rect timeline() const;
    /// The entry at a column of the timeline. A mark in that column wins.
    Seq seq_at(int column) const;
    std::vector<Button<KeyPress>> buttons() const;

    /// Any `trouble` takes the place of the entry, and a `target` being typed that of the buttons.
    void draw(Surface& surface, std::string_view trouble, const LineEditor* target) const;

private:
    int column_of(Seq seq) const;
    void draw_timeline(Surface& surface) const;

    const PlaybackClock& clock_;
    std::span<const Mark> marks_;
    Restores restores_;
    Size screen_;
};

}  // namespace hanji
