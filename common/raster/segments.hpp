#pragma once

#include <map>

#include "common/raster/figure.hpp"

namespace hanji::tracing {

/// The middle of the pixel above and to the left of a point. A thin line through it is sharp.
constexpr Vertex vertex_at(Point point) {
    return {point.x - 0.5, point.y - 0.5};
}

enum class Corner : std::uint8_t { round, cut };

/// Gathers short straight lines, in pixels, and joins them into strokes.
class Segments {
public:
    void add(const Pen& pen, Point from, Point to);
    /// A stroke that turns at this point does so with such a corner, and not a sharp one.
    void soften(Point point, Corner corner) { corners_.emplace(point, corner); }

    /// Each stroke is as long as it can be: it goes straight through junctions, and round corners.
    std::vector<Stroke> strokes() const;

private:
    struct PenOrder {
        bool operator()(const Pen& a, const Pen& b) const;
    };

    Stroke stroke_through(const Pen& pen, std::vector<Point> points) const;

    /// Two points for each segment.
    std::map<Pen, std::vector<Point>, PenOrder> ends_;
    std::map<Point, Corner> corners_;
};

}  // namespace hanji::tracing
