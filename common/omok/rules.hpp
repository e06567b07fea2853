#pragma once

#include "common/base/result.hpp"
#include "common/omok/board.hpp"

namespace hanji::omok {

enum class Rule : std::uint8_t {
    freestyle,  ///< Five or more win.
    standard,   ///< Exactly five win.
    omok,       ///< Exactly five win, and nobody may make a double three.
    renju,  ///< Black needs exactly five, and may not make a double three, double four or overline.
};

inline constexpr std::array<std::string_view, 4> rule_names = {"freestyle", "standard", "omok",
                                                               "renju"};

/// The row that a stone at `place` would win with, or none.
std::vector<Point> winning_line(const Board& board, Point place, Stone stone, Rule rule);
bool wins(const Board& board, Point place, Stone stone, Rule rule);

/// Succeeds if the stone may go there, and otherwise says why not. It leaves `board` as it was.
Result<> check_move(Board& board, Point place, Stone stone, Rule rule);

}  // namespace hanji::omok
