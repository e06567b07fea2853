#pragma once

#include <filesystem>
#include <memory>

#include "server/store/store.hpp"

// A room's file is an SQLite database. docs/storage.md describes it.
namespace hanji::server {

inline constexpr std::string_view room_extension = ".hanji";

/// Opens the file as its one writer. If there is none, it is made, with that `source_id`. Errors do
/// not name the file.
Result<std::unique_ptr<Store>> open_room_file(const std::filesystem::path& path,
                                              std::uint64_t source_id = 0);

/// Puts the closed room's file `replacement` at `path`, and fails as `locked` if that has a writer.
/// What was there is kept, with its WAL. Returns its new name, which is empty if there was nothing.
Result<std::filesystem::path> replace_room_file(const std::filesystem::path& path,
                                                const std::filesystem::path& replacement);

/// Opens the file for reading, whether or not it has a writer. It leaves nothing behind.
Result<std::unique_ptr<Archive>> read_room_file(const std::filesystem::path& path);

/// As read_room_file(), for as much as SQLite can still make out. It may change the file.
Result<std::unique_ptr<Archive>> read_damaged_room_file(const std::filesystem::path& path);

}  // namespace hanji::server
