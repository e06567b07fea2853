#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/system/descriptor.hpp"

namespace hanji {

/// The path as it may stand in a message.
std::string display_name(const std::filesystem::path& path);

/// "-" is stdin.
Result<Descriptor> open_for_reading(const std::filesystem::path& path);

/// "-" is stdin. Fails as soon as there are more than `max_bytes`.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

struct WriteOptions {
    /// Wait until the file has reached the disk.
    bool sync = true;
    /// Only its owner may read the file.
    bool secret = false;
};

/// Replaces the file, so that readers see all of the old content or all of the new. It keeps its
/// permissions. "-" is stdout, and a device or pipe is simply written to.
Result<> write_file(const std::filesystem::path& path, std::string_view content,
                    WriteOptions options = {});

/// Renames a file within its folder, durably. Fails if the new name is taken.
Result<> move_to_new_name(const std::filesystem::path& from, const std::filesystem::path& to);

/// Gives a file the owner of `model`, and its mode unless that is a folder, as far as this user
/// may.
void adopt_ownership(const std::filesystem::path& file, const std::filesystem::path& model);

/// Makes the folder and those above it, if they are missing.
/// Those that lead to or lie in Hanji's XDG folders get mode 0700, as that specification asks.
Result<> make_folders(const std::filesystem::path& folder);

/// `wanted` if nothing has that name, and otherwise the first free one with -2, -3, ... before its
/// extension.
std::filesystem::path unused_name(const std::filesystem::path& wanted);

}  // namespace hanji
