#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>

#include "common/canvas/geometry.hpp"

namespace hanji {

/// A canvas is cut into square tiles, each row of which fits the bits of one word.
inline constexpr int tile_side = 64;
inline constexpr Rect whole_tile = Rect::of({tile_side, tile_side});

// A tile is named by its column and row among the tiles, as a Point.

constexpr Point tile_of(Point cell) {
    return {cell.x / tile_side, cell.y / tile_side};
}

constexpr Point tile_origin(Point tile) {
    return {tile.x * tile_side, tile.y * tile_side};
}

/// The tiles that `area` touches. It must not reach below 0.
constexpr Rect tiles_of(Rect area) {
    return area.empty() ? Rect{} : Rect::spanning(tile_of(area.origin()), tile_of(area.last()));
}

/// The part of `area` that lies in `tile`, in the tile's own coordinates.
constexpr Rect within_tile(Rect area, Point tile) {
    return (area - tile_origin(tile)) & whole_tile;
}

/// A set of cells of one tile.
struct TileMask {
    using Row = std::uint64_t;

    /// Bit x of rows[y] stands for the cell (x, y).
    std::array<Row, tile_side> rows{};

    /// The bits from `left` up to `right`, which must be greater.
    static constexpr Row span(int left, int right) {
        return (~Row{0} >> (tile_side - (right - left))) << left;
    }

    static TileMask of(Rect area) {
        TileMask mask;
        mask.add(area);
        return mask;
    }

    void add(Rect area) {
        if (area.empty()) return;
        const Row columns = span(area.left, area.right);
        for (int y = area.top; y < area.bottom; ++y) rows[y] |= columns;
    }
    void add(Point cell) { rows[cell.y] |= Row{1} << cell.x; }
    void remove(Rect area) {
        if (area.empty()) return;
        const Row columns = span(area.left, area.right);
        for (int y = area.top; y < area.bottom; ++y) rows[y] &= ~columns;
    }

    bool contains(Point cell) const { return (rows[cell.y] >> cell.x & 1) != 0; }
    bool empty() const {
        return std::ranges::all_of(rows, [](Row row) { return row == 0; });
    }
    bool full() const {
        return std::ranges::all_of(rows, [](Row row) { return row == ~Row{0}; });
    }

    /// In reading order. The mask must not be empty.
    Point first() const {
        const auto* row = std::ranges::find_if(rows, [](Row bits) { return bits != 0; });
        return {std::countr_zero(*row), static_cast<int>(row - rows.begin())};
    }

    int count() const;

    Rect bounds() const {
        Row columns = 0;
        for (const Row row : rows) columns |= row;
        if (columns == 0) return {};
        int bottom = tile_side;
        while (rows[bottom - 1] == 0) --bottom;
        return {std::countr_zero(columns), first().y, tile_side - std::countl_zero(columns),
                bottom};
    }

    bool overlaps(Rect area) const {
        if (area.empty()) return false;
        const Row columns = span(area.left, area.right);
        return std::any_of(&rows[area.top], &rows[area.bottom - 1] + 1,
                           [&](Row row) { return (row & columns) != 0; });
    }

    /// Calls `visit(Point)` for each cell, in reading order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = 0; y < tile_side; ++y) {
            for (Row row = rows[y]; row != 0; row &= row - 1)
                visit(Point{std::countr_zero(row), y});
        }
    }

    /// Calls `visit(Point first, int length)` for each stretch of cells in a row, in reading order.
    template <class Visit>
    void for_each_span(Visit visit) const {
        for (int y = 0; y < tile_side; ++y) {
            for (Row row = rows[y]; row != 0;) {
                const int left = std::countr_zero(row);
                const int length = std::countr_one(row >> left);
                visit(Point{left, y}, length);
                row &= ~span(left, left + length);
            }
        }
    }

    /// Cuts the mask into rectangles and calls `visit(Rect)` for each, until it returns false.
    /// Returns whether it got through all of them.
    template <class Visit>
    bool for_each_rect(Visit visit) const {
        auto left_over = rows;
        for (int top = 0; top < tile_side; ++top) {
            while (left_over[top] != 0) {
                const int left = std::countr_zero(left_over[top]);
                const int right = left + std::countr_one(left_over[top] >> left);
                const Row bits = span(left, right);
                int bottom = top;
                while (bottom < tile_side && (left_over[bottom] & bits) == bits) {
                    left_over[bottom++] &= ~bits;
                }
                if (!visit(Rect{left, top, right, bottom})) return false;
            }
        }
        return true;
    }

    TileMask& operator|=(const TileMask& other) {
        for (int y = 0; y < tile_side; ++y) rows[y] |= other.rows[y];
        return *this;
    }
    TileMask& operator&=(const TileMask& other) {
        for (int y = 0; y < tile_side; ++y) rows[y] &= other.rows[y];
        return *this;
    }
    TileMask& operator-=(const TileMask& other) {
        for (int y = 0; y < tile_side; ++y) rows[y] &= ~other.rows[y];
        return *this;
    }
    friend TileMask operator&(TileMask a, const TileMask& b) { return a &= b; }
    friend TileMask operator-(TileMask a, const TileMask& b) { return a -= b; }
    friend bool operator==(const TileMask&, const TileMask&) = default;
};

/// Any set of cells, as masks by tile in reading order.
using Region = std::map<Point, TileMask>;

inline void add_to_region(Region& region, Rect area) {
    for_each_point(tiles_of(area), [&](Point tile) { region[tile].add(within_tile(area, tile)); });
}

inline void remove_from_region(Region& region, Rect area) {
    for_each_point(tiles_of(area), [&](Point tile) {
        if (const auto found = region.find(tile); found != region.end())
            found->second.remove(within_tile(area, tile));
    });
}

/// Cuts the region into rectangles, and calls `visit(Rect)` for each.
template <class Visit>
void for_each_rect(const Region& region, Visit visit) {
    for (const auto& [tile, mask] : region) {
        mask.for_each_rect([&, origin = tile_origin(tile)](Rect area) {
            visit(area + origin);
            return true;
        });
    }
}

}  // namespace hanji
