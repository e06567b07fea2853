#pragma once

#include <cstdlib>

#include "common/canvas/geometry.hpp"

namespace hanji {

/// Calls `visit(Point)` for the cells of the straight line between two, as far as they are in
/// `clip`. They touch without gaps, and are the same whichever end comes first.
template <class Visit>
void for_each_point_between(Point from, Point to, Rect clip, Visit visit) {
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const auto turned = [steep](Point point) { return steep ? Point{point.y, point.x} : point; };
    from = turned(from);
    to = turned(to);
    if (from.x > to.x) std::swap(from, to);

    const std::int64_t run = std::max(1, to.x - from.x);
    const std::int64_t rise = std::abs(to.y - from.y);
    const int last = std::min(to.x, turned(clip.last()).x);
    for (int x = std::max(from.x, turned(clip.origin()).x); x <= last; ++x) {
        const int risen = static_cast<int>(((x - from.x) * rise + run / 2) / run);
        const Point place = turned({x, to.y < from.y ? from.y - risen : from.y + risen});
        if (clip.contains(place)) visit(place);
    }
}

}  // namespace hanji
