#pragma once

#include <string>

#include "common/log/survey.hpp"

// A room's figures: edits and cells by person, activity over time, and the hottest cells.
namespace hanji {

std::string stats_text(const Survey& survey);
std::string stats_json(const Survey& survey);

}  // namespace hanji
