#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/base/time.hpp"

namespace hanji {

/// By the system's clock, which may jump. It is only for saying when something happened.
Time current_time();
/// The system's time at the first call, plus what has passed since. It is for every interval and
/// deadline.
Time steady_time();

/// Unpredictable, and never 0.
std::uint64_t random_id();

/// Empty if it is not set.
std::string environment_variable(const char* name);

std::string login_name();
/// The name that this program was started by, without its folder.
std::string program_name();

/// Has the calling thread give way to others. It cannot be undone.
void lower_thread_priority();

// Hanji's folders under XDG_DATA_HOME, XDG_CONFIG_HOME and XDG_STATE_HOME. They may not exist yet.
std::filesystem::path data_folder();
std::filesystem::path config_folder();
std::filesystem::path state_folder();

}  // namespace hanji
