#include "server/sqlite/schema.hpp"

#include <sqlite3.h>

#include "common/system/environment.hpp"
#include "server/sqlite/room_file.hpp"

namespace hanji::server {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t application_id = 0x484E4A49;  // "HNJI"

constexpr std::string_view tables = R"(
CREATE TABLE room (id INTEGER NOT NULL);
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

/// These are derived from the others, so a room is whole without them.
constexpr const char* derived_tables = R"(
CREATE TABLE IF NOT EXISTS packs (
    last_seq INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, footprints BLOB NOT NULL);
)";

/// A name that SQLite takes for a path, even if it is ":memory:" or starts with "file:".
std::string plain_name(const fs::path& path) {
    return path.is_absolute() ? path.native() : "./" + path.native();
}

std::string immutable_uri(const fs::path& path) {
    std::string uri = "file:";
    for (const unsigned char byte : plain_name(path)) uri += fmt::format("%{:02X}", byte);
    return uri + "?immutable=1";
}

/// Whether the file is a room. An empty one is not, and anything else is an error.
Result<bool> holds_room(Database& database) {
    const auto foreign = fail("not a Hanji room");
    const auto id = database.number("PRAGMA application_id");
    if (!id) return database.last_code() == SQLITE_NOTADB ? foreign : fail(id.error());
    HANJI_ASSIGN(const auto version, database.number("PRAGMA user_version"));
    if (*id != application_id) {
        HANJI_ASSIGN(const auto pages, database.number("PRAGMA page_count"));
        if (pages > 0) return foreign;
        return false;
    }
    if (version > room_format_version) {
        return fail(
            ErrorKind::unsupported,
            "made by a newer Hanji (format {}; this one reads up to {}); upgrade to open it",
            version, room_format_version);
    }
    return true;
}

Result<> check_kind_of_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status)) return fail("a folder, not a Hanji room");
    // SQLite would take a file of one byte for an empty database, and write over it.
    if (fs::exists(status) && (!fs::is_regular_file(status) || fs::file_size(path, error) == 1)) {
        return fail("not a Hanji room");
    }
    return {};
}

}  // namespace

Result<Database> connect_to_write(const fs::path& path) {
    HANJI_TRY(check_kind_of_file(path));
    HANJI_ASSIGN(Database database,
                 Database::open(plain_name(path), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE));
    HANJI_ASSIGN(const bool exists, holds_room(database));
    HANJI_TRY(database.execute("PRAGMA synchronous = FULL"));
    if (!exists) {
        HANJI_TRY(database.transaction([&] {
            return database.execute(
                fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {} INSERT INTO "
                            "room VALUES ({});",
                            application_id, room_format_version, tables,
                            static_cast<std::int64_t>(random_id())));
        }));
    }
    HANJI_TRY(database.execute(derived_tables));
    HANJI_TRY(database.execute("PRAGMA journal_mode = WAL"));
    return database;
}

Result<Database> connect_to_salvage(const fs::path& path) {
    HANJI_ASSIGN(Database database, Database::open(plain_name(path), SQLITE_OPEN_READWRITE));
    // This also makes SQLite put up with a file that is shorter than its header says.
    HANJI_TRY(database.execute("PRAGMA writable_schema = ON"));
    HANJI_ASSIGN(const bool exists, holds_room(database));
    if (!exists) return fail("empty, not a Hanji room");
    return database;
}

Result<Database> connect_to_read(const fs::path& path) {
    HANJI_TRY(check_kind_of_file(path));
    // A connection that may write clears away SQLite's side files when it is the last to close.
    HANJI_ASSIGN(Database database, Database::open(plain_name(path), SQLITE_OPEN_READWRITE));
    auto exists = holds_room(database);
    const int code = database.last_code();
    std::error_code error;
    if ((code == SQLITE_CANTOPEN || code == SQLITE_READONLY) &&
        !fs::exists(path.native() + "-wal", error)) {
        // The folder is read-only, so SQLite cannot make its side files. No WAL means that nobody
        // is writing, so it is safe to open the file as immutable.
        HANJI_ASSIGN(Database frozen,
                     Database::open(immutable_uri(path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI));
        std::swap(database, frozen);
        exists = holds_room(database);
    }
    if (!exists) return fail(exists.error());
    if (!*exists) return fail("empty, not a Hanji room");
    HANJI_TRY(database.execute("PRAGMA query_only = ON"));
    return database;
}

}  // namespace hanji::server
