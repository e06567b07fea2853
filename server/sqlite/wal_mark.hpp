#pragma once

#include <filesystem>

#include "server/sqlite/database.hpp"

// SQLite replays a WAL onto whatever file has its name, and never misses one that has gone. So each
// WAL that Hanji writes starts with a mark, which says what file it belongs to.
namespace hanji::server {

/// The one row of the table wal_mark. All 0 in a file that has none.
struct WalMark {
    /// A random number, which changes each time the WAL has been folded into the file.
    std::uint64_t value = 0;
    /// The value that the file had at that time.
    std::uint64_t previous = 0;
    /// A writer has added to the room, and has not closed it.
    bool is_open = false;
};

Result<WalMark> read_mark(Database& database);
/// Belongs in a transaction.
Result<> write_mark(Database& database, const WalMark& mark);

enum class WalState : std::uint8_t {
    none,     ///< There is none or it is empty, and none is needed.
    own,      ///< It belongs to the file.
    missing,  ///< The file was open for writing, and its WAL is gone.
    foreign,  ///< It was written for another file, which this one has replaced.
};

/// Changes no file.
Result<WalState> examine_wal(const std::filesystem::path& path);

/// What to tell whoever opens a room in that state. Empty if all is well.
std::string warning_of(WalState state);

}  // namespace hanji::server
