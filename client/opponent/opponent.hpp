#pragma once

#include <functional>
#include <memory>

#include "client/net/client.hpp"
#include "common/omok/match.hpp"

// Programs that play omok.
namespace hanji::omok {

/// Chooses a legal move for whoever is to move, within `time_left`. An error loses the game.
using Strategy = std::function<Result<Point>(const Match& match, Duration time_left)>;

Strategy built_in_strategy();
/// Runs an engine that speaks the Gomocup protocol, afresh for each game.
Strategy engine_strategy(std::string command);

/// Plays from the seat that `name` has, and agrees to whatever the opponent asks. After `games`
/// games it returns, having started each but the first; with 0 it stays, and leaves that to the
/// opponent. If the strategy fails, it says why in the chat, resigns, and returns the error. The
/// client must report entries.
Result<> play_games(Client& client, const std::string& name, const Strategy& strategy, int games,
                    const std::function<void(const Match&)>& game_over);

}  // namespace hanji::omok
