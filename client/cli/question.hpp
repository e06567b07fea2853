#pragma once

#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace hanji::cli {

/// Asks on the terminal until the user types one of the `answers`, or its first letter, and returns
/// that letter. Enter alone gives the first.
Result<char> ask_user(const std::string& question, const std::vector<std::string>& answers);

}  // namespace hanji::cli
