#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "common/canvas/geometry.hpp"

namespace hanji::diagram {

/// In the order of Arms.
enum class Way : std::uint8_t { up, right, down, left };

inline constexpr std::array all_ways = {Way::up, Way::right, Way::down, Way::left};

constexpr std::size_t index_of(Way way) {
    return static_cast<std::size_t>(way);
}

constexpr Way clockwise(Way way) {
    return all_ways[(index_of(way) + 1) % all_ways.size()];
}

constexpr Way back(Way way) {
    return clockwise(clockwise(way));
}

constexpr Axis axis_of(Way way) {
    return way == Way::up || way == Way::down ? Axis::down : Axis::across;
}

constexpr Point step(Way way) {
    constexpr std::array<Point, 4> steps = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    return steps[index_of(way)];
}

constexpr Point operator+(Point place, Way way) {
    return place + step(way);
}

/// From one cell to another in the same row or column.
constexpr Way way_between(Point from, Point to) {
    if (from.x == to.x) return to.y < from.y ? Way::up : Way::down;
    return to.x < from.x ? Way::left : Way::right;
}

/// As it looks on a screen, where a row is as high as two columns are wide.
inline int distance(Point a, Point b) {
    return std::abs(a.x - b.x) + 2 * std::abs(a.y - b.y);
}

/// A set of ways.
class Ways {
public:
    constexpr Ways() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): a way is a set of one.
    constexpr Ways(Way way) : bits_(1U << index_of(way)) {}

    /// The way and its opposite.
    static constexpr Ways along(Way way) { return Ways(way) | back(way); }
    static constexpr Ways all() { return along(Way::up) | along(Way::left); }

    constexpr bool has(Ways ways) const { return (bits_ & ways.bits_) == ways.bits_; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr int count() const { return std::popcount(bits_); }
    /// The set must not be empty.
    constexpr Way first() const { return all_ways[std::countr_zero(bits_) % all_ways.size()]; }
    constexpr bool is_straight() const { return !empty() && *this == along(first()); }

    friend constexpr bool operator==(Ways, Ways) = default;
    friend constexpr Ways operator|(Ways a, Ways b) { return of_bits(a.bits_ | b.bits_); }
    friend constexpr Ways operator&(Ways a, Ways b) { return of_bits(a.bits_ & b.bits_); }
    friend constexpr Ways operator-(Ways a, Ways b) { return of_bits(a.bits_ & ~b.bits_); }
    constexpr Ways& operator|=(Ways more) { return *this = *this | more; }

private:
    static constexpr Ways of_bits(unsigned bits) {
        Ways ways;
        ways.bits_ = bits;
        return ways;
    }

    unsigned bits_ = 0;
};

/// Whether the cell is a part of the box's walls.
constexpr bool is_on_wall(Rect box, Point place) {
    return box.contains(place) && !box.grown(-1, -1).contains(place);
}

/// The ways in which the box's walls go on from one of their cells.
constexpr Ways wall_ways(Rect box, Point place) {
    Ways ways;
    for (const Way way : all_ways) {
        if (is_on_wall(box, place + way)) ways |= way;
    }
    return ways;
}

/// Calls `visit(Point)` once for each cell of the box's walls.
template <class Visit>
void for_each_wall_cell(Rect box, Visit visit) {
    for (int y = box.top; y < box.bottom; ++y) {
        const bool whole = y == box.top || y == box.bottom - 1;
        for (int x = box.left; x < box.right; x += whole ? 1 : std::max(1, box.width() - 1))
            visit(Point{x, y});
    }
}

}  // namespace hanji::diagram
