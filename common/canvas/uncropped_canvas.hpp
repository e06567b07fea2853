#pragma once

#include "common/canvas/canvas.hpp"

namespace hanji {

/// A canvas that keeps the cells which its size hides, since leaving out a shrink uncovers them.
struct UncroppedCanvas {
    /// Grows to hold every cell ever written. Its own blank is what any other cell holds.
    Canvas cells;
    Size size = default_canvas_size;
    Cell blank;

    static UncroppedCanvas of(const Canvas& canvas) {
        return {canvas, canvas.size(), canvas.blank()};
    }

    void apply(const Fill& fill);
    void apply(const Diff& diff);
    /// The part that shows.
    Canvas canvas() const;
};

}  // namespace hanji
