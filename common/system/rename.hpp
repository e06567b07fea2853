#pragma once

#include <filesystem>

#include "common/base/result.hpp"

namespace hanji {

/// Fails if the new name is taken, where the file system can check that in the same step. The error
/// does not name the file.
Result<> rename_without_replacing(const std::filesystem::path& from,
                                  const std::filesystem::path& to);

}  // namespace hanji
