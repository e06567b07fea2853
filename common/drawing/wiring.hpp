#pragma once

#include <map>

#include "common/diagram/line_glyphs.hpp"
#include "common/diagram/ways.hpp"
#include "common/drawing/painter.hpp"

namespace hanji {

/// The arms of the line that the canvas has at `place`, or none. A -, | or + is a line only where a
/// neighbour continues it, so that text stays text.
Arms arms_on(const Canvas& canvas, Point place);

/// Whether there is an arm in that way, or in its opposite.
bool has_axis(const Arms& arms, diagram::Way way);

/// Lays the lines of one command, and joins them with those that the canvas has.
class Wiring {
public:
    Wiring(const Canvas& canvas, LineStyle style) : canvas_(canvas), style_(style) {}

    /// From the middle of one cell to the middle of another in the same row or column.
    void connect(Point from, Point to);
    void paint(Painter& painter, const Style& pen) const;

private:
    Arms without_loose_end(Point place, Arms existing) const;
    char32_t glyph_at(Point place, const Arms& laid) const;

    const Canvas& canvas_;
    LineStyle style_;
    std::map<Point, Arms> laid_;
};

}  // namespace hanji
