#pragma once

#include <functional>

#include "client/view/surface.hpp"

namespace hanji {

/// A window on a canvas. Its cost does not depend on the canvas's size.
class Viewport {
public:
    /// Changes how a cell looks.
    using Filter = std::function<Cell(Point place, const Cell& cell)>;

    /// `area` is the part of the screen that shows the canvas.
    void place(Rect area, Size canvas);
    Rect area() const { return area_; }
    /// The part of the canvas that it shows, or would if the canvas were larger.
    Rect visible() const { return Rect::at(origin_, area_.size()); }

    Point to_screen(Point cell) const { return cell - origin_ + area_.origin(); }
    Point to_canvas(Point screen) const { return screen - area_.origin() + origin_; }

    void scroll(Point by);
    /// Scrolls as little as it takes to show `cells`.
    void reveal(Rect cells);
    /// Scrolls to put `cell` in the middle, unless it shows already.
    void centre_if_hidden(Point cell);

    void draw(Surface& surface, const Canvas& canvas, const Filter& filter = {}) const;

private:
    Rect area_;
    Size canvas_;
    Point origin_;
};

}  // namespace hanji
