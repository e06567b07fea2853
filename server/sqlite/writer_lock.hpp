#pragma once

#include <filesystem>

#include "common/system/descriptor.hpp"

namespace hanji::server {

/// Makes this process the only writer of a room's file. SQLite locks only for a transaction, so
/// this locks a file beside it. The system frees the lock when its holder dies.
class WriterLock {
public:
    /// Who has the lock, in words for a message.
    static std::string holder_of(const std::filesystem::path& room_file);
    /// Fails as `locked` if somebody has it.
    static Result<WriterLock> take(const std::filesystem::path& room_file);

    WriterLock(WriterLock&&) noexcept = default;
    WriterLock& operator=(WriterLock&&) = delete;
    ~WriterLock();

private:
    WriterLock(std::filesystem::path path, Descriptor file)
        : path_(std::move(path)), file_(std::move(file)) {}

    std::filesystem::path path_;
    Descriptor file_;
};

}  // namespace hanji::server
