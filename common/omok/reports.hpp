#pragma once

#include "common/log/entry.hpp"

// What scripts, logs and exports show of a game, given the state of the room's rules.
namespace hanji::omok {

/// What has just happened, in words. It is empty if there is no game, or nothing to tell.
std::string latest_event(const RulesState& state);

/// The answer to the query `game`: the players, their points and whose turn it is.
Result<std::string> standings(const RulesState& state);

struct PsqFile {
    std::string bytes;
    bool has_passes = false;
};

Result<PsqFile> psq_file(const RulesState& state);

}  // namespace hanji::omok
