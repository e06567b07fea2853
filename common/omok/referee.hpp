#pragma once

#include "common/drawing/command.hpp"
#include "common/omok/match.hpp"

// Takes a match from one state to the next. It has no clock and no dice of its own.
namespace hanji::omok {

constexpr bool is_game_command(Verb verb) {
    return verb >= Verb::omok && verb <= Verb::clock;
}

/// The `omok` command that asks for these settings.
Command set_up_command(const Settings& settings);

/// The match after `name` gives `command`, or why that is refused. `coin` is for when the first
/// game needs to choose who takes black.
Result<Match> referee(Match match, const Command& command, const std::string& name, Time now,
                      bool coin);

/// The player to move has run out of time.
Match time_out(Match match, Time now);

/// The server has been away, so the player to move gets the whole turn again, from `start`.
Match resume(Match match, Time start);

}  // namespace hanji::omok
