#pragma once

#include <string>

#include "common/log/edit_stats.hpp"

// A room's figures: edits and cells by person, activity over time, and the hottest cells.
namespace hanji {

std::string stats_text(const EditStats& stats);
std::string stats_json(const EditStats& stats);

}  // namespace hanji
