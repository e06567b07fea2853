#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "common/base/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace hanji::server {

/// One connection to SQLite, for one thread at a time.
class Database {
public:
    struct Blob {
        std::string_view bytes;
    };

    /// An argument of a statement. Unsigned numbers keep their bits.
    class Value {
    public:
        template <std::integral Number>
        Value(Number number) : value_(static_cast<std::int64_t>(number)) {}
        Value(const std::string& text) : value_(std::string_view(text)) {}
        Value(Blob blob) : value_(blob) {}

    private:
        friend Database;
        std::variant<std::int64_t, std::string_view, Blob> value_;
    };

    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
        std::uint64_t number(int column) const;
        /// Valid until the next row.
        std::string_view bytes(int column) const;

    private:
        sqlite3_stmt* statement_;
    };

    /// Returns whether it wants the next row.
    using RowVisitor = std::function<Result<bool>(const Row&)>;

    /// `flags` are those of sqlite3_open_v2().
    static Result<Database> open(const std::string& name, int flags);

    /// Runs statements that take no arguments.
    Result<> execute(const std::string& script);

    /// Runs one statement, and visits its rows until `visit` returns false or an error, which is
    /// passed on. `sql` must be a literal: the prepared statement is kept under its address.
    Result<> run(const char* sql, std::initializer_list<Value> arguments = {},
                 const RowVisitor& visit = {});
    /// The first value that the statement gives, or 0.
    Result<std::uint64_t> number(const char* sql);

    /// A value that may be large. A statement would hold a copy of it before its size is known,
    /// while this tells the AllocationWatch first.
    Result<std::string> blob(const char* table, const char* column, std::uint64_t row_id);

    /// Commits if `body` succeeds, and rolls back otherwise.
    Result<> transaction(const std::function<Result<>()>& body);

    /// Whether the transaction that has just failed may still be found in the WAL after a crash.
    /// That is so if it was written in full, and syncing it failed.
    bool may_have_landed() const { return may_have_landed_; }

    /// Whether closing the last connection folds the WAL into the file and removes it, as is usual.
    void set_folds_on_close(bool folds);
    /// Stops SQLite from folding the WAL by itself, and has each commit store its length in
    /// `frames`.
    void count_wal_frames_in(int& frames);
    /// The bytes of a file that would hold this database.
    Result<std::string> serialize();

    /// SQLite's primary result code for the last call.
    int last_code() const { return last_code_; }

private:
    struct Release {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    Database() = default;
    Result<> check(int code);
    Result<> step_through(sqlite3_stmt* statement, std::initializer_list<Value> arguments,
                          const RowVisitor& visit);

    std::unique_ptr<sqlite3, Release> connection_;
    std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Release>> statements_;
    int last_code_ = 0;
    bool may_have_landed_ = false;
};

}  // namespace hanji::server
