#include "server/sqlite/schema.hpp"

#include <fcntl.h>
#include <sqlite3.h>

#include "common/system/environment.hpp"
#include "common/system/files.hpp"

namespace hanji::server {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t application_id = 0x484E4A49;  // "HNJI"
constexpr auto first_format_version = static_cast<std::uint64_t>(RoomFormat::cells);
constexpr auto room_format_version = static_cast<std::uint64_t>(RoomFormat::newest);

constexpr std::string_view table_definitions = R"(
CREATE TABLE room (id INTEGER NOT NULL, source_id INTEGER NOT NULL);
CREATE TABLE batches (
    last_seq INTEGER PRIMARY KEY, entries INTEGER NOT NULL,
    x1 INTEGER NOT NULL, y1 INTEGER NOT NULL, x2 INTEGER NOT NULL, y2 INTEGER NOT NULL,
    blocks INTEGER NOT NULL,
    previous INTEGER NOT NULL, checksum INTEGER NOT NULL, batch BLOB NOT NULL);
CREATE TABLE checkpoints (
    seq INTEGER PRIMARY KEY, provisional INTEGER NOT NULL, hash INTEGER NOT NULL,
    moment BLOB NOT NULL);
CREATE TABLE state (key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, value BLOB NOT NULL);
)";

constexpr const char* optional_tables = R"(
CREATE TABLE IF NOT EXISTS packs (
    last_seq INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, footprints BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS wal_mark (
    value INTEGER NOT NULL, previous INTEGER NOT NULL, is_open INTEGER NOT NULL);
)";

std::string uri_of(const fs::path& path, std::string_view parameters) {
    std::string uri = "file:";
    for (const unsigned char byte : path.native()) uri += fmt::format("%{:02X}", byte);
    return fmt::format("{}?{}", uri, parameters);
}

Result<> check_is_room(Database& database) {
    const auto foreign = fail("not a Hanji room");
    const auto id = database.number("PRAGMA application_id");
    if (!id) return database.last_code() == SQLITE_NOTADB ? foreign : fail(id.error());
    if (*id != application_id) return foreign;
    HANJI_ASSIGN(const auto version, database.number("PRAGMA user_version"));
    if (version > room_format_version) {
        return fail(
            ErrorKind::unsupported,
            "made by a newer Hanji (format {}; this one reads up to {}); upgrade to open it",
            version, room_format_version);
    }
    return {};
}

Result<> check_kind_of_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) return fail(ErrorKind::missing, "{}", error.message());
    if (fs::is_directory(status)) return fail("a folder, not a Hanji room");
    // SQLite would take a file of one byte or none for an empty database, and delete its WAL.
    if (!fs::is_regular_file(status) || fs::file_size(path, error) == 1)
        return fail("not a Hanji room");
    if (fs::file_size(path, error) == 0) {
        return fail(ErrorKind::damaged,
                    "the file is empty, so any room that it held is lost; restore a backup, or "
                    "remove it to start a new room");
    }
    return {};
}

Result<Database> open(const fs::path& path, Access access) {
    constexpr int read_only = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI;
    if (access == Access::read_write) return Database::open(path, SQLITE_OPEN_READWRITE);
    if (access == Access::file_alone) return Database::open(uri_of(path, "immutable=1"), read_only);
    if (access == Access::beside_writer)
        return Database::open(uri_of(path, "readonly_shm=1"), read_only);
    // In exclusive mode, SQLite keeps the WAL's index in memory instead of making a -shm.
    HANJI_ASSIGN(Database database, Database::open(uri_of(path, "vfs=unix-none"), read_only));
    HANJI_TRY(database.execute("PRAGMA locking_mode = EXCLUSIVE"));
    return database;
}

}  // namespace

fs::path wal_of(const fs::path& path) {
    return path.native() + "-wal";
}

fs::path shm_of(const fs::path& path) {
    return path.native() + "-shm";
}

fs::path journal_of(const fs::path& path) {
    return path.native() + "-journal";
}

Result<> set_aside_as_foreign(const fs::path& side_file) {
    return move_to_new_name(side_file, unused_name(side_file.native() + ".foreign"));
}

// SQLite could read beside a -shm that a crash has left too, but then it retries for ten seconds
// and fails if the WAL has no sound frame.
Access access_for_wal(const fs::path& path) {
    const Descriptor shm(::open(shm_of(path).c_str(), O_RDONLY | O_CLOEXEC));
    return shm && has_record_lock(shm) ? Access::beside_writer : Access::with_wal;
}

Result<> create_empty_room(const fs::path& path, std::uint64_t source_id) {
    HANJI_ASSIGN(Database database, Database::open(":memory:", SQLITE_OPEN_READWRITE));
    HANJI_TRY(database.execute(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {} {}", application_id,
                    first_format_version, table_definitions, optional_tables)));
    HANJI_TRY(database.run("INSERT INTO room VALUES (?, ?)", {random_id(), source_id}));
    HANJI_ASSIGN(const std::string bytes, database.serialize());
    return write_file(path, bytes).map_error([](const Error& error) {
        return Error{error.message, ErrorKind::storage};
    });
}

Result<Database> connect(const fs::path& path, Access access, bool is_lenient) {
    HANJI_TRY(check_kind_of_file(path));
    HANJI_ASSIGN(Database database, open(path, access));
    database.set_folds_on_close(false);
    if (is_lenient) HANJI_TRY(database.execute("PRAGMA writable_schema = ON"));
    HANJI_TRY(check_is_room(database));
    return database;
}

Result<> raise_format_version(Database& database, RoomFormat least) {
    HANJI_ASSIGN(const auto version, database.number("PRAGMA user_version"));
    if (version >= static_cast<std::uint64_t>(least)) return {};
    return database.execute(fmt::format("PRAGMA user_version = {}", static_cast<int>(least)));
}

Result<> add_optional_tables(Database& database) {
    return database.execute(optional_tables);
}

}  // namespace hanji::server
