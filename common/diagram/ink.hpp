#pragma once

#include "common/diagram/grid.hpp"
#include "common/diagram/line_glyphs.hpp"

namespace hanji::diagram {

/// How a line looks.
struct Ink {
    LineStyle style = LineStyle::single;
    bool is_dashed = false;
    Style pen;
    /// In ASCII, its corners are . and ' and not +.
    bool has_soft_corners = false;

    /// A cell of such a line. One arm alone is drawn as a straight line.
    Cell cell(Ways arms) const;
    Cell head(Way way) const { return Cell(Glyph(head_glyph(way)), pen); }
    char32_t head_glyph(Way way) const;
};

/// The style that suits a connector between boxes with such walls.
LineStyle connector_style(LineStyle walls);

/// As far as one cell of the line shows it.
Ink ink_at(const Grid& grid, Point place);
Ink ink_of_box(const Grid& grid, Rect box);

/// The line at `place` with just the arms of `wanted`. Those that it has keep their weight, and the
/// others are drawn in `ink`.
Cell with_arms(const Grid& grid, Point place, Ways wanted, const Ink& ink = {});

/// The cell for a new row or column between two cells, where `way` leads from `before` to `after`:
/// a piece of the line that joins them. Nothing if no line does.
std::optional<Cell> stretched(const Grid& grid, Point before, Point after, Way way);

}  // namespace hanji::diagram
