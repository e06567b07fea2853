#pragma once

#include <optional>

#include "common/log/entry.hpp"
#include "common/omok/match.hpp"

// A match as the state of its room's rules.
namespace hanji::omok {

RulesState state_of(const Match& match);
/// Nothing unless the state is a well-formed match.
std::optional<Match> match_of(const RulesState& state);

}  // namespace hanji::omok
