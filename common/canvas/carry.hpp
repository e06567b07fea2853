#pragma once

#include <optional>

#include "common/canvas/geometry.hpp"

namespace hanji {

/// The cells of a rectangle go to another place. Unlike a copy, they take their history along.
struct Carry {
    Rect from;
    Point to;
    /// The axis along which their order is reversed.
    std::optional<Axis> mirror;

    Rect landing() const { return Rect::at(to, from.size()); }
    Carry inverse() const { return {landing(), from.origin(), mirror}; }

    /// Where a part of `from` lands.
    Rect image(Rect part) const {
        Point offset = part.origin() - from.origin();
        if (mirror == Axis::across) offset.x = from.right - part.right;
        if (mirror == Axis::down) offset.y = from.bottom - part.bottom;
        return Rect::at(to + offset, part.size());
    }
    Point image(Point cell) const { return image(Rect::at(cell)).origin(); }
};

}  // namespace hanji
