#pragma once

#include <string>

#include "common/log/entry.hpp"

namespace hanji {

/// One line of JSON, with its line end. docs/history.md lists the fields.
std::string entry_json(const Entry& entry);

}  // namespace hanji
