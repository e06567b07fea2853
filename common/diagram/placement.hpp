#pragma once

#include "common/canvas/carry.hpp"
#include "common/diagram/box_text.hpp"
#include "common/diagram/ink.hpp"

namespace hanji::diagram {

/// What is to become of a box, with all that is in it.
struct Placement {
    Rect from;
    /// Empty if it is removed.
    Rect to;
    /// It is no box, but whatever lies in the rectangle. It keeps its size.
    bool is_area = false;
    /// A frame's content stays where it is while its walls move.
    bool is_hollow = false;
    /// Columns and rows are added or removed just before this cell, by default the bottom right.
    std::optional<Point> cut;

    /// New words for the compartment at `labelled`, or for a frame's title. A row each, centred.
    std::optional<std::vector<Canvas>> label;
    Point labelled;
    std::optional<LineStyle> style;

    bool is_move() const { return from.size() == to.size() && !is_hollow; }
    /// Where a cell of `from` goes.
    Point image(Point place) const;
};

/// Cells that are ready to be put down.
struct Piece {
    Canvas cells;
    std::vector<Carry> carries;
};

/// The box as it will look, given a canvas on which nothing is connected to it.
Result<Piece> piece_of(const Boxes& boxes, const Placement& placement);

/// The rows of a label, in `pen`. There are none for an empty one.
Result<std::vector<Canvas>> lay_out_label(std::string_view text, const Style& pen,
                                          const Cell& blank);
Size size_of(const std::vector<Canvas>& rows);

/// A new box with the rows in its middle. A frame has them in its top wall instead.
Canvas draw_box(Size size, const Ink& ink, const std::vector<Canvas>& rows, const Cell& blank,
                bool is_frame = false);

}  // namespace hanji::diagram
