#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "common/canvas/geometry.hpp"

namespace hanji::omok {

enum class Stone : std::uint8_t { none, black, white, off_board };

constexpr Stone opponent_of(Stone stone) {
    return stone == Stone::black ? Stone::white : Stone::black;
}

constexpr std::string_view name_of(Stone stone) {
    return stone == Stone::black ? "black" : "white";
}

/// Who makes the move with this number, counted from 0.
constexpr Stone stone_of_move(std::size_t index) {
    return index % 2 == 0 ? Stone::black : Stone::white;
}

/// In a list of moves, a turn that has passed.
inline constexpr Point pass{-1, -1};

/// The four ways that a line can run.
inline constexpr std::array<Point, 4> directions = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

constexpr Point along(Point from, Point direction, int steps) {
    return from + direction * steps;
}

class Board {
public:
    explicit Board(Size size) : bounds_(Rect::of(size)), stones_(size.area()) {}

    Rect bounds() const { return bounds_; }
    Stone at(Point place) const {
        return bounds_.contains(place) ? stones_[index_of(place)] : Stone::off_board;
    }
    void set(Point place, Stone stone) { stones_[index_of(place)] = stone; }
    bool is_full() const { return std::ranges::count(stones_, Stone::none) == 0; }

private:
    int index_of(Point place) const { return place.y * bounds_.right + place.x; }

    Rect bounds_;
    std::vector<Stone> stones_;
};

/// Puts a stone on a board for as long as it exists.
class TrialStone {
public:
    TrialStone(Board& board, Point place, Stone stone) : board_(board), place_(place) {
        board.set(place, stone);
    }
    TrialStone(const TrialStone&) = delete;
    TrialStone& operator=(const TrialStone&) = delete;
    ~TrialStone() { board_.set(place_, Stone::none); }

private:
    Board& board_;
    Point place_;
};

}  // namespace hanji::omok
