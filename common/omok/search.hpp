#pragma once

#include <optional>

#include "common/omok/rules.hpp"

namespace hanji::omok {

/// The built-in player's move, or nothing if it has no legal one. It takes a win, blocks a four,
/// looks for a win by a chain of fours, and answers any such chain of the opponent, including an
/// open three. `seed` chooses among moves that seem equally good.
std::optional<Point> choose_move(Board board, Stone stone, Rule rule, std::uint32_t seed);

}  // namespace hanji::omok
