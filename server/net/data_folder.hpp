#pragma once

#include <filesystem>

#include "server/net/settings.hpp"

namespace hanji::server {

/// Makes `settings` keep the room NAME in `folder`/NAME.hanji. Creates the folder.
Result<> serve_folder(const std::filesystem::path& folder, Settings& settings);

}  // namespace hanji::server
