#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/base/time.hpp"

namespace hanji {

Time current_time();

/// Unpredictable, and never 0.
std::uint64_t random_id();

/// Empty if it is not set.
std::string environment_variable(const char* name);

std::string login_name();

/// Hanji's folder under XDG_DATA_HOME. It may not exist yet.
std::filesystem::path data_folder();

}  // namespace hanji
