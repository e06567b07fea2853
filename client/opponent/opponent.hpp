#pragma once

#include <functional>
#include <memory>

#include "client/net/client.hpp"
#include "common/omok/match.hpp"

// Programs that play omok.
namespace hanji::omok {

/// What chooses a player's moves.
class Strategy {
public:
    virtual ~Strategy() = default;
    /// Does what is slow before the clock runs. If that fails, move() will say why.
    virtual void get_ready(const Match& /*match*/) {}
    /// A legal move for whoever is to move, within `time_left`. An error loses the game.
    virtual Result<Point> move(const Match& match, Duration time_left) = 0;
};

std::unique_ptr<Strategy> built_in_strategy();
/// Runs an engine that speaks the Gomocup protocol.
std::unique_ptr<Strategy> engine_strategy(std::string command);

/// Plays from the seat that `name` has, and agrees to whatever the opponent asks. After `games`
/// games it returns, having started each but the first; with 0 it stays, and leaves that to the
/// opponent. If the strategy fails, it says why in the chat, resigns, and returns the error. The
/// client must report entries.
Result<> play_games(Client& client, const std::string& name, Strategy& strategy, int games,
                    const std::function<void(const Match&)>& game_over);

}  // namespace hanji::omok
