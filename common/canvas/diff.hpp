#pragma once

#include <optional>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "common/canvas/tile.hpp"

namespace hanji {

/// One value, written to a rectangle.
struct Fill {
    Rect area;
    Cell cell;
};

/// Any values, written to any cells of one tile.
struct Stencil {
    Point tile;
    TileMask mask;
    Tile cells;

    Rect bounds() const { return mask.bounds() + tile_origin(tile); }
};

/// Absolute writes to a canvas, applied in the order of the members.
struct Diff {
    std::optional<Cell> blank;
    std::optional<Size> size;
    boost::container::small_vector<Fill, 1> fills;
    std::vector<Stencil> stencils;

    bool empty() const { return !blank && !size && fills.empty() && stencils.empty(); }
    void clear();

    /// Writes `cell`, and its right half too if it is the left half of a wide glyph.
    void put(Point place, const Cell& cell);

    /// The value that this diff leaves at `place`, or null if it does not write there.
    const Cell* written_at(Point place) const;

    /// The smallest rectangle that holds its writes.
    Rect bounds() const;
    /// Adds the cells that this diff writes to `region`.
    void add_to(Region& region) const;

    /// Roughly the memory that the diff keeps alive, beyond its own size.
    std::size_t weight() const;
    /// Roughly the time that applying it takes, in tiles.
    std::size_t effort() const;
};

/// Makes a compact Diff from the cells to write in each tile: rectangles where few of them do,
/// joined across tiles, and stencils elsewhere.
class DiffBuilder {
public:
    /// Reserves space for that many calls of add().
    void expect_tiles(std::size_t count) { diff_.stencils.reserve(count); }
    /// Writes the cells of `mask` as they are in `cells`. At most one call for each tile.
    void add(Point tile, const TileMask& mask, const Tile& cells);
    Diff finish() &&;

private:
    bool add_as_fills(Point tile, const TileMask& mask, const Cell& cell);

    Diff diff_;
};

}  // namespace hanji
