#pragma once

#include <optional>
#include <vector>

#include "common/canvas/canvas.hpp"
#include "common/raster/shapes.hpp"

// A picture whose lines are geometry, in pixels at scale 1.
namespace hanji {

enum class Dashes : std::uint8_t { none, dashed, dotted };

/// A dash, and then a gap, in each period. A stroke starts `offset` into it.
struct DashPattern {
    double dash = 0;
    double period = 0;
    double offset = 0;
};

/// The periods divide a cell, so that lines side by side keep in step.
constexpr DashPattern pattern_of(Dashes dashes) {
    return dashes == Dashes::dashed ? DashPattern{5, 8, 2.5} : DashPattern{2, 4, 0.5};
}

struct Pen {
    /// That of the cells. The pen has their ink.
    Style style;
    int width = 1;
    Dashes dashes = Dashes::none;

    /// Such a line runs half its width past its ends, so that no seam shows where it meets another.
    bool has_square_ends() const { return width == 1 && dashes == Dashes::none; }
};

/// A line whose corners are sharp unless it curves round them.
struct Stroke {
    /// A straight line, or a quadratic curve if it has a control point.
    struct Step {
        Vertex to;
        std::optional<Vertex> control;
    };

    Pen pen;
    Vertex start;
    std::vector<Step> steps;
    /// A straight line leads back to the start.
    bool is_closed = false;
};

/// A filled convex outline that goes clockwise, such as an arrowhead.
struct Solid {
    Style style;
    Polygon outline;
};

struct Dot {
    static constexpr double radius = 3.5;

    Style style;
    Vertex centre;
    /// A ring, one pixel wide.
    bool is_hollow = false;
};

struct Figure {
    /// Words, blocks and backgrounds, which lie beneath the rest.
    Canvas cells;
    std::vector<Stroke> strokes;
    std::vector<Solid> solids;
    std::vector<Dot> dots;
};

}  // namespace hanji
