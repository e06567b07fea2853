#pragma once

#include <filesystem>

#include "common/base/result.hpp"

namespace hanji::server {

/// Whether a room's file may be put there. A WAL of the first release would be taken for its own.
bool is_free_for_room(const std::filesystem::path& path);

/// A new name for a room's file. Removes that file, and SQLite's side files, with itself.
class TemporaryRoom {
public:
    TemporaryRoom(const std::filesystem::path& beside, std::string_view extension);
    TemporaryRoom(const TemporaryRoom&) = delete;
    TemporaryRoom& operator=(const TemporaryRoom&) = delete;
    ~TemporaryRoom();

    const std::string& path() const { return path_; }
    /// For a room that has been closed: fails if a part of it is still in its WAL.
    Result<> check_is_whole() const;

private:
    std::string path_;
};

}  // namespace hanji::server
