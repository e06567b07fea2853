#include "server/sqlite/wal_mark.hpp"

#include "common/system/file_identity.hpp"
#include "server/sqlite/schema.hpp"

namespace hanji::server {

Result<WalMark> read_mark(Database& database) {
    HANJI_ASSIGN(const auto tables,
                 database.number("SELECT count(*) FROM sqlite_master WHERE name = 'wal_mark'"));
    WalMark mark;
    if (tables == 0) return mark;
    HANJI_TRY(database.run("SELECT value, previous, is_open FROM wal_mark", {},
                           [&](const Database::Row& row) {
                               mark = {row.number(0), row.number(1), row.number(2) != 0};
                               return false;
                           }));
    return mark;
}

Result<> write_mark(Database& database, const WalMark& mark) {
    // Setting the version to what it is puts the first page, with the schema, into the WAL. The
    // mark can then be read from the WAL's pages alone, whatever file lies under them.
    HANJI_ASSIGN(const auto version, database.number("PRAGMA user_version"));
    HANJI_TRY(database.execute(fmt::format("PRAGMA user_version = {}", version)));
    return database.run(
        "REPLACE INTO wal_mark (rowid, value, previous, is_open) VALUES (1, ?, ?, ?)",
        {mark.value, mark.previous, mark.is_open});
}

Result<WalState> examine_wal(const std::filesystem::path& path) {
    // A crash while the WAL was being folded leaves a file that is not sound by itself.
    HANJI_ASSIGN(Database alone, connect(path, Access::file_alone, /*is_lenient=*/true));
    const auto in_file = read_mark(alone);
    const FileStamp wal = stamp_of(wal_of(path));
    if (!wal.id) return in_file && in_file->is_open ? WalState::missing : WalState::none;
    if (wal.size == 0) return WalState::none;

    HANJI_ASSIGN(Database whole, connect(path, access_for_wal(path), /*is_lenient=*/true));
    HANJI_ASSIGN(const WalMark in_wal, read_mark(whole));
    // The page of a file's first mark may not have been folded in yet.
    if (!in_file && in_wal.previous == 0) return WalState::own;
    if (!in_file) return fail(in_file.error());
    return in_file->value == in_wal.value || in_file->value == in_wal.previous ? WalState::own
                                                                               : WalState::foreign;
}

std::string warning_of(WalState state) {
    if (state == WalState::missing) {
        return "the room's -wal file is missing, so its last edits may be too; it was copied while "
               "in use, or lost that file after a crash";
    }
    if (state == WalState::foreign) {
        return "the file has replaced one that was not closed; it opens as it is, and the -wal "
               "file of the other is left out";
    }
    return {};
}

}  // namespace hanji::server
