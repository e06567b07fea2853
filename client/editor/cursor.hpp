#pragma once

#include "client/input/events.hpp"
#include "client/view/viewport.hpp"

namespace hanji::editor {

inline Cell shown_or_blank(const Canvas& canvas, Point place) {
    return canvas.bounds().contains(place) ? canvas.shown(place) : canvas.blank();
}

/// The cursor, and the view that follows it over the canvas. Both can go where the canvas would
/// grow to.
class Cursor {
public:
    explicit Cursor(const Canvas& canvas) : canvas_(canvas) {}

    Point place() const { return place_; }
    /// The column where typing began, which Enter returns to.
    int margin() const { return margin_; }
    /// Grows whenever the cursor is placed.
    std::uint64_t move_count() const { return move_count_; }

    /// Goes to the nearest cell within reach, and scrolls to show it.
    void advance_to(Point place);
    /// As advance_to(), and the margin comes along.
    void jump_to(Point place);
    /// Moves the margin left to the cursor, if it is beyond that.
    void pull_margin() { margin_ = std::min(margin_, place_.x); }
    /// Goes along with its cell, which has been moved. That is not counted as placing it.
    void shift(Point by);

    /// How far an arrow key goes.
    static Point stride_of(KeyPress press);
    /// Where a key that moves the cursor would take it, Shift aside. Nothing for other keys.
    std::optional<Point> destination_of(KeyPress press) const;

    /// Shows the canvas in this part of the screen. Call it whenever either may have changed.
    void lay_out(Rect area, Size largest_canvas);
    Viewport& viewport() { return viewport_; }
    const Viewport& viewport() const { return viewport_; }

private:
    void place_viewport(Rect area);

    const Canvas& canvas_;
    Viewport viewport_;
    Size canvas_size_;
    Rect reach_ = Rect::at({});
    Point place_;
    int margin_ = 0;
    std::uint64_t move_count_ = 0;
};

}  // namespace hanji::editor
