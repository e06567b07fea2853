#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace hanji {

/// A cell's place, counted from 0 at the top left. Users see each coordinate plus one.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    /// Reading order.
    friend constexpr std::strong_ordering operator<=>(Point a, Point b) {
        return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
    }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

enum class Axis : std::uint8_t { across, down };

struct Size {
    int width = 0;
    int height = 0;

    constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    friend constexpr bool operator==(Size, Size) = default;
    /// The smallest size that holds both.
    friend constexpr Size operator|(Size a, Size b) {
        return {std::max(a.width, b.width), std::max(a.height, b.height)};
    }
};

/// The cells with left <= x < right and top <= y < bottom.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect at(Point origin, Size size = {1, 1}) {
        return {origin.x, origin.y, origin.x + size.width, origin.y + size.height};
    }
    static constexpr Rect of(Size size) { return at({}, size); }
    /// The smallest rectangle that holds both cells.
    static constexpr Rect spanning(Point a, Point b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1,
                std::max(a.y, b.y) + 1};
    }

    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr Size size() const { return {width(), height()}; }
    constexpr std::int64_t area() const { return empty() ? 0 : size().area(); }
    constexpr Point origin() const { return {left, top}; }
    constexpr Point last() const { return {right - 1, bottom - 1}; }
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr bool contains(Point point) const {
        return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
    }
    constexpr bool contains(Rect part) const {
        return part.left >= left && part.right <= right && part.top >= top && part.bottom <= bottom;
    }
    constexpr bool overlaps(Rect other) const { return !(*this & other).empty(); }
    /// With that many more columns on each side, and rows above and below.
    constexpr Rect grown(int columns, int rows) const {
        return {left - columns, top - rows, right + columns, bottom + rows};
    }
    constexpr Point centre() const { return {left + width() / 2, top + (height() - 1) / 2}; }
    /// The cell of this rectangle, which must not be empty, that is closest to `point`.
    constexpr Point nearest(Point point) const {
        return {std::clamp(point.x, left, right - 1), std::clamp(point.y, top, bottom - 1)};
    }

    friend constexpr bool operator==(Rect, Rect) = default;
    friend constexpr Rect operator+(Rect rect, Point by) {
        return {rect.left + by.x, rect.top + by.y, rect.right + by.x, rect.bottom + by.y};
    }
    friend constexpr Rect operator-(Rect rect, Point by) { return rect + -by; }
    /// The intersection.
    friend constexpr Rect operator&(Rect a, Rect b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
    /// The smallest rectangle that holds both.
    friend constexpr Rect operator|(Rect a, Rect b) {
        if (a.empty()) return b;
        if (b.empty()) return a;
        return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
};

/// Calls `visit(Point)` for each cell of `area`, in reading order.
template <class Visit>
void for_each_point(Rect area, Visit visit) {
    if (area.empty()) return;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) visit(Point{x, y});
    }
}

/// Whether `test(Point)` holds for any cell of `area`.
template <class Test>
bool any_point(Rect area, Test test) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (test(Point{x, y})) return true;
        }
    }
    return false;
}

/// Calls `visit(Rect)` for the parts of a canvas of size `outer` that one of size `inner` lacks.
template <class Visit>
void for_each_part_beyond(Size outer, Size inner, Visit visit) {
    const Rect beside{inner.width, 0, outer.width, std::min(inner.height, outer.height)};
    const Rect below{0, inner.height, outer.width, outer.height};
    if (!beside.empty()) visit(beside);
    if (!below.empty()) visit(below);
}

}  // namespace hanji
