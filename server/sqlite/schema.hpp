#pragma once

#include <filesystem>

#include "common/log/sealed.hpp"
#include "server/sqlite/database.hpp"

// Makes rooms' files, and opens connections to those which this version can read. Every path must
// be a real_path(). No connection folds the WAL when it closes, unless it is told to.
namespace hanji::server {

std::filesystem::path wal_of(const std::filesystem::path& path);
std::filesystem::path shm_of(const std::filesystem::path& path);
std::filesystem::path journal_of(const std::filesystem::path& path);

/// Renames a side file that belongs to another room, so that SQLite overlooks it.
Result<> set_aside_as_foreign(const std::filesystem::path& side_file);

/// The file appears whole or not at all. For `source_id`, see RoomInfo.
Result<> create_empty_room(const std::filesystem::path& path, std::uint64_t source_id);

enum class Access : std::uint8_t {
    /// As SQLite usually does, with locks and side files.
    read_write,
    /// Reads the file as it is, without locks, and overlooks any side file.
    file_alone,
    /// Reads the file with its WAL, without locks and without the -shm.
    with_wal,
    /// Reads the file with its WAL, by the locks and the -shm of another process. It writes
    /// nothing.
    beside_writer,
};

/// `beside_writer` if anybody is using the -shm, and otherwise `with_wal`. This process must not be
/// using it: asking would drop its locks.
Access access_for_wal(const std::filesystem::path& path);

/// With `is_lenient`, SQLite puts up with a file that is shorter than its header says.
Result<Database> connect(const std::filesystem::path& path, Access access, bool is_lenient = false);

/// Makes older programs refuse the room. Call it in the transaction that adds what they would
/// misread.
Result<> raise_format_version(Database& database, RoomFormat least);

/// Adds the tables that a room is whole without, if they are missing.
Result<> add_optional_tables(Database& database);

}  // namespace hanji::server
