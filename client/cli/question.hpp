#pragma once

#include <string>
#include <vector>

#include "common/base/result.hpp"

namespace hanji::cli {

/// Asks on the terminal what to do with unsaved edits, until the user types the start of one of the
/// `answers`, and returns its first letter. Enter alone gives the first answer.
Result<char> ask_user(const std::string& question, const std::vector<std::string>& answers);

}  // namespace hanji::cli
