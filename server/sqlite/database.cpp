#include "server/sqlite/database.hpp"

#include <system_error>

#include <sqlite3.h>

#include "common/base/allocation_watch.hpp"
#include "common/base/overloaded.hpp"
#include "common/base/owned.hpp"
#include "common/text/unicode.hpp"
#include "server/sqlite/paced_files.hpp"

namespace hanji::server {

std::uint64_t Database::Row::number(int column) const {
    return static_cast<std::uint64_t>(sqlite3_column_int64(statement_, column));
}

std::string_view Database::Row::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Release::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection);
}

void Database::Release::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::string& name, int flags) {
    constexpr int busy_timeout_ms = 5000;
    // Otherwise every allocation takes one lock, for which all rooms would wait behind a large one.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    Database database;
    sqlite3* connection = nullptr;
    const int code =
        sqlite3_open_v2(name.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, paced_files());
    database.connection_.reset(connection);
    HANJI_TRY(database.check(code));
    sqlite3_busy_timeout(connection, busy_timeout_ms);
    // Disable triggers and views: rooms use neither, and an untrusted file could run SQL in them.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    return database;
}

Result<> Database::check(int code) {
    last_code_ = code;
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return {};
    if (code == SQLITE_FULL) return fail(ErrorKind::full, "the disk is full");
    const int cause = sqlite3_system_errno(connection_.get());
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
        return fail(ErrorKind::storage, "{}", std::generic_category().message(cause));
    }
    const std::string words = printable(sqlite3_errmsg(connection_.get()));
    if (code == SQLITE_CORRUPT) return fail(ErrorKind::damaged, "the file is damaged: {}", words);
    return fail(code == SQLITE_BUSY ? ErrorKind::locked : ErrorKind::storage, "{}", words);
}

Result<> Database::execute(const std::string& script) {
    return check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

Result<> Database::run(const char* sql, std::initializer_list<Value> arguments,
                       const RowVisitor& visit) {
    auto& statement = statements_[sql];
    if (!statement) {
        sqlite3_stmt* prepared = nullptr;
        HANJI_TRY(check(sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr)));
        statement.reset(prepared);
    }
    // The statement must be reset even if `visit` throws for lack of memory.
    const Owned<sqlite3_stmt, sqlite3_reset> running(statement.get());
    return step_through(running.get(), arguments, visit);
}

Result<> Database::step_through(sqlite3_stmt* statement, std::initializer_list<Value> arguments,
                                const RowVisitor& visit) {
    int index = 0;
    const Overloaded bind{
        [&](std::int64_t number) { return sqlite3_bind_int64(statement, ++index, number); },
        [&](std::string_view text) {
            return sqlite3_bind_text64(statement, ++index, text.data(), text.size(), nullptr,
                                       SQLITE_UTF8);
        },
        [&](Blob blob) {
            return sqlite3_bind_blob64(statement, ++index, blob.bytes.data(), blob.bytes.size(),
                                       nullptr);
        }};
    for (const Value& argument : arguments) HANJI_TRY(check(std::visit(bind, argument.value_)));
    for (;;) {
        const int code = sqlite3_step(statement);
        if (code != SQLITE_ROW) return check(code);
        if (!visit) continue;
        HANJI_ASSIGN(const bool wants_next, visit(Row(statement)));
        if (!wants_next) return check(code);
    }
}

Result<std::uint64_t> Database::number(const char* sql) {
    std::uint64_t first = 0;
    HANJI_TRY(run(sql, {}, [&](const Row& row) {
        first = row.number(0);
        return false;
    }));
    return first;
}

Result<std::string> Database::blob(const char* table, const char* column, std::uint64_t row_id) {
    sqlite3_blob* opened = nullptr;
    HANJI_TRY(check(sqlite3_blob_open(connection_.get(), "main", table, column,
                                      static_cast<std::int64_t>(row_id), 0, &opened)));
    const Owned<sqlite3_blob, sqlite3_blob_close> value(opened);
    const int size = sqlite3_blob_bytes(value.get());
    AllocationWatch::announce(size);
    std::string bytes(size, '\0');
    HANJI_TRY(check(sqlite3_blob_read(value.get(), bytes.data(), size, 0)));
    return bytes;
}

Result<> Database::transaction(const std::function<Result<>()>& body) {
    may_have_landed_ = false;
    auto result = run("BEGIN IMMEDIATE").and_then(body).and_then([&] {
        auto committed = run("COMMIT");
        const int code = sqlite3_extended_errcode(connection_.get());
        may_have_landed_ = !committed && code != SQLITE_FULL && code != SQLITE_IOERR_WRITE;
        return committed;
    });
    if (!result) sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    return result;
}

void Database::set_folds_on_close(bool folds) {
    sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, folds ? 0 : 1, nullptr);
}

void Database::count_wal_frames_in(int& frames) {
    const auto store = [](void* target, sqlite3*, const char*, int count) {
        *static_cast<int*>(target) = count;
        return SQLITE_OK;
    };
    sqlite3_wal_hook(connection_.get(), store, &frames);
}

Result<std::string> Database::serialize() {
    sqlite3_int64 size = 0;
    const Owned<unsigned char, sqlite3_free> bytes(
        sqlite3_serialize(connection_.get(), "main", &size, 0));
    if (!bytes) return fail(ErrorKind::storage, "out of memory");
    return std::string(bytes.get(), bytes.get() + size);
}

}  // namespace hanji::server
