#pragma once

#include "common/canvas/canvas.hpp"
#include "common/omok/match.hpp"

// A match as a room's canvas, which is what lets it replay and export like any other room.
namespace hanji::omok {

/// The board with its coordinates, and a last row with the score.
Canvas picture_of(const Match& match);

/// Points stand two columns apart, so that the board looks square.
constexpr Point cell_of_point(Point point) {
    return {4 + 2 * point.x, 2 + point.y};
}

/// The cell to the right of a point counts as that point. The result may be off the board.
constexpr Point point_of_cell(Point cell) {
    return {(cell.x - 4) >> 1, cell.y - 2};
}

/// The two differ in shape as well as in colour.
Cell cell_of_stone(Stone stone);

}  // namespace hanji::omok
