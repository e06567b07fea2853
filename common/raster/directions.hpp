#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

#include "common/canvas/geometry.hpp"

namespace hanji::tracing {

/// From a cell to one of its eight neighbours, clockwise.
enum class Direction : std::uint8_t {
    up,
    up_right,
    right,
    down_right,
    down,
    down_left,
    left,
    up_left,
};

inline constexpr std::array all_directions = {
    Direction::up,   Direction::up_right,  Direction::right, Direction::down_right,
    Direction::down, Direction::down_left, Direction::left,  Direction::up_left};

constexpr std::size_t index_of(Direction direction) {
    return static_cast<std::size_t>(direction);
}

/// Clockwise, by eighths of a full turn. They may be negative.
constexpr Direction turned(Direction direction, int eighths) {
    return all_directions[(index_of(direction) + eighths) % all_directions.size()];
}

constexpr Direction back(Direction direction) {
    return turned(direction, 4);
}

constexpr bool is_diagonal(Direction direction) {
    return index_of(direction) % 2 == 1;
}

constexpr Point step(Direction direction) {
    constexpr std::array<Point, 8> steps = {
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    return steps[index_of(direction)];
}

constexpr Point operator+(Point place, Direction direction) {
    return place + step(direction);
}

/// A set of directions.
class Directions {
public:
    constexpr Directions() = default;
    constexpr Directions(std::initializer_list<Direction> directions) {
        for (const Direction direction : directions) add(direction);
    }

    /// The direction and its opposite.
    static constexpr Directions along(Direction direction) { return {direction, back(direction)}; }
    /// The two at right angles to it.
    static constexpr Directions beside(Direction direction) { return along(turned(direction, 2)); }
    static constexpr Directions all() { return of_bits(0xFF); }

    constexpr bool has(Direction direction) const { return (bits_ & bit(direction)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr int count() const { return std::popcount(bits_); }
    /// The set must not be empty.
    constexpr Direction first() const { return static_cast<Direction>(std::countr_zero(bits_)); }
    constexpr bool is_straight() const { return !empty() && *this == along(first()); }
    constexpr bool is_bend() const { return count() == 2 && !is_straight(); }

    constexpr void add(Direction direction) { bits_ |= bit(direction); }
    constexpr void remove(Direction direction) { bits_ &= ~bit(direction); }

    friend constexpr bool operator==(Directions, Directions) = default;
    friend constexpr Directions operator|(Directions a, Directions b) {
        return of_bits(a.bits_ | b.bits_);
    }
    friend constexpr Directions operator&(Directions a, Directions b) {
        return of_bits(a.bits_ & b.bits_);
    }

private:
    static constexpr unsigned bit(Direction direction) { return 1U << index_of(direction); }
    static constexpr Directions of_bits(unsigned bits) {
        Directions directions;
        directions.bits_ = bits;
        return directions;
    }

    unsigned bits_ = 0;
};

inline constexpr Directions across = Directions::along(Direction::right);
inline constexpr Directions upright = Directions::along(Direction::up);

}  // namespace hanji::tracing
