#pragma once

#include <optional>
#include <string>

#include "common/omok/rules.hpp"

// Piskvork's .psq game records, as Gomocup publishes them.
namespace hanji::omok {

struct GameRecord {
    Size size;
    /// Black's first, with nothing for a pass. They may be illegal, and anywhere off the board.
    std::vector<std::optional<Point>> moves;
};

inline constexpr std::size_t max_psq_bytes = std::size_t{1} << 20;

/// Errors start with the number of the line.
Result<GameRecord> read_psq(std::string_view bytes);
/// The format has no passes, so they are written as -1,-1.
std::string write_psq(const GameRecord& record, std::string_view black, std::string_view white);

/// "black wins at move N", "white wins at move N", "draw", "unfinished" or
/// "illegal move N: REASON".
std::string judge(const GameRecord& record, Rule rule);

}  // namespace hanji::omok
