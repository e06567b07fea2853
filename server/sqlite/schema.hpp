#pragma once

#include <filesystem>

#include "server/sqlite/database.hpp"

// Opens connections to a room's file, having made sure that it is one which this version can read.
namespace hanji::server {

/// A missing or empty file becomes a new room.
Result<Database> connect_to_write(const std::filesystem::path& path);
Result<Database> connect_to_read(const std::filesystem::path& path);

Result<Database> connect_to_salvage(const std::filesystem::path& path);

}  // namespace hanji::server
