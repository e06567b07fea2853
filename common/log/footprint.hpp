#pragma once

#include <cstdint>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// Roughly where a batch writes, so that a cell's history can skip most batches unread.
struct Footprint {
    Rect bounds;
    /// A bit for each block of 16×8 cells. The 8×8 grid of bits repeats across the canvas.
    std::uint64_t blocks = 0;

    static constexpr Size block{16, 8};
    static constexpr int side = 8;

    static std::uint64_t block_of(int column, int row) {
        return std::uint64_t{1} << (row % side * side + column % side);
    }

    static std::uint64_t blocks_of(Rect area) {
        const Point first{area.left / block.width, area.top / block.height};
        const Point last{area.last().x / block.width, area.last().y / block.height};
        std::uint64_t bits = 0;
        for_each_point(Rect::spanning(first, last) & Rect::at(first, {side, side}),
                       [&](Point at) { bits |= block_of(at.x, at.y); });
        return bits;
    }

    void add(Point cell) {
        bounds = bounds | Rect::at(cell);
        blocks |= block_of(cell.x / block.width, cell.y / block.height);
    }

    void add(Rect area) {
        bounds = bounds | area;
        blocks |= blocks_of(area);
    }

    void add(const Diff& diff) {
        if (diff.size || diff.blank) add(Rect::of({max_canvas_side, max_canvas_side}));
        for (const Fill& fill : diff.fills) add(fill.area);
        for (const Stencil& stencil : diff.stencils) add(stencil.bounds());
    }

    bool may_contain(Point place) const {
        return bounds.contains(place) && (blocks & blocks_of(Rect::at(place))) != 0;
    }
};

}  // namespace hanji
