#pragma once

#include <cstdint>
#include <filesystem>

#include "common/system/descriptor.hpp"

// Which file a name leads to, and whether that has changed.
namespace hanji {

/// Tells a file from any other that exists at the same time. All 0 stands for no file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;

    explicit operator bool() const { return *this != FileId{}; }
    friend auto operator<=>(FileId, FileId) = default;
};

/// It changes whenever the file is written or replaced.
struct FileStamp {
    FileId id;
    std::int64_t size = 0;
    std::int64_t modified_ns = 0;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Follows links. All 0 if there is no such file.
FileStamp stamp_of(const std::filesystem::path& path);
FileStamp stamp_of(const Descriptor& file);
/// Once a file's time has been asked for, Linux gives its next write a new one, and syncing that
/// takes longer. This leaves the time 0.
FileStamp timeless_stamp_of(const std::filesystem::path& path);

/// The absolute path without symbolic links. The file need not exist, even at the end of a link.
Result<std::filesystem::path> real_path(const std::filesystem::path& path);

/// Whether other machines may have the folder's files open too.
bool is_on_network(const std::filesystem::path& folder);

}  // namespace hanji
