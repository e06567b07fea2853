#pragma once

#include <filesystem>
#include <memory>

#include "common/system/file_identity.hpp"

namespace hanji::server {

/// Makes this object the only writer of a room's file, which SQLite does only for a transaction. It
/// locks a file beside the room, which names the holder, and the room's file itself, which covers
/// its other names. The system frees both when their holder dies.
class WriterLock {
public:
    /// Who has the lock, in words for a message.
    static std::string holder_of(const std::filesystem::path& room_file);
    /// Fails as `locked` if somebody has it. `room_file` must be a real_path(), and need not exist.
    static Result<std::unique_ptr<WriterLock>> take(const std::filesystem::path& room_file);

    explicit WriterLock(std::filesystem::path room_file) : room_file_(std::move(room_file)) {}
    WriterLock(const WriterLock&) = delete;
    WriterLock& operator=(const WriterLock&) = delete;
    /// Close every connection to the file first: closing it here drops SQLite's locks too.
    ~WriterLock();

    /// Call it once a room's file that was missing has been made.
    Result<> lock_file();

private:
    Result<> lock_name();

    std::filesystem::path room_file_;
    Descriptor name_lock_;
    Descriptor file_lock_;
    FileId file_;
};

}  // namespace hanji::server
