#pragma once

#include <filesystem>

#include "server/access/keyring.hpp"

namespace hanji::server {

/// A keyring in one file, which is made at its first change.
Result<std::shared_ptr<Keyring>> open_keyring_file(const std::filesystem::path& file);

}  // namespace hanji::server
