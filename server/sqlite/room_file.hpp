#pragma once

#include <filesystem>
#include <memory>

#include "server/store/store.hpp"

// A room's file is an SQLite database. docs/storage.md describes it.
namespace hanji::server {

inline constexpr int room_format_version = 1;
inline constexpr std::string_view room_extension = ".hanji";

/// Opens the file as its one writer, and makes it if there is none. Errors do not name the file.
Result<std::unique_ptr<Store>> open_room_file(const std::filesystem::path& path);

/// Opens the file for reading, whether or not it has a writer.
Result<std::unique_ptr<Archive>> read_room_file(const std::filesystem::path& path);

/// As read_room_file(), for as much as SQLite can still make out. It may change the file.
Result<std::unique_ptr<Archive>> read_damaged_room_file(const std::filesystem::path& path);

}  // namespace hanji::server
