#pragma once

#include <chrono>
#include <concepts>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "common/base/result.hpp"

struct pg_conn;
struct pg_result;

namespace hanji::server::postgres {

/// A statement's parameter, in PostgreSQL's binary form. Text and bytes are not copied.
class Value {
public:
    /// A bigint. One without a sign keeps its bits.
    Value(std::integral auto number) : Value(of_number(static_cast<std::int64_t>(number))) {}
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    /// A bytea.
    static Value of_bytes(std::string_view bytes);
    /// A bytea[].
    static Value of_array(std::span<const std::string> elements);

    unsigned type() const { return type_; }
    std::string_view bytes() const { return owned_.empty() ? borrowed_ : owned_; }

private:
    Value(unsigned type, std::string_view borrowed, std::string owned = {})
        : type_(type), borrowed_(borrowed), owned_(std::move(owned)) {}
    static Value of_number(std::int64_t number);

    unsigned type_;
    std::string_view borrowed_;
    std::string owned_;
};

/// What a statement has returned.
class Rows {
public:
    class Row {
    public:
        Row(const pg_result* result, int row) : result_(result), row_(row) {}
        bool is_null(int column) const;
        /// Of an integer or a boolean. NULL is 0.
        std::uint64_t number(int column) const;
        std::string_view bytes(int column) const;

    private:
        const pg_result* result_;
        int row_;
    };

    explicit Rows(pg_result* result);

    int size() const;
    bool empty() const { return size() == 0; }
    Row operator[](int row) const { return {result_.get(), row}; }
    const pg_result* get() const { return result_.get(); }

private:
    std::shared_ptr<pg_result> result_;
};

/// One session with a database that syncs its commits. Only one thread at a time may call it.
///
/// An error of the kind `unavailable` leaves open whether the statement has run, or still will.
/// After any other, it has had no effect.
class Connection {
public:
    using Patience = std::chrono::milliseconds;
    /// How long the database may be silent, besides a second for each 2 MB that it has been sent.
    static constexpr Patience usual_patience = std::chrono::seconds(4);

    /// The string must have passed check_connection_string().
    static Result<Connection> open(const std::string& connection_string);

    /// Runs one statement, which is a transaction of its own. It is prepared at its first use.
    Result<Rows> run(const std::string& sql, std::span<const Value> values,
                     Patience patience = usual_patience);
    Result<Rows> run(const std::string& sql, std::initializer_list<Value> values = {}) {
        return run(sql, std::span(values));
    }
    /// Runs several statements, which have no parameters.
    Result<> run_script(const std::string& sql);

    /// False once it has been lost or given up. It does not wait.
    bool is_usable();
    /// Which database it is, without a password.
    std::string description() const;

private:
    explicit Connection(pg_conn* connection);

    Result<> set_up();
    /// Waits for the outcome of what has just been `sent`.
    Result<Rows> finish(int sent, Patience patience);
    Result<> wait_for_result(Patience patience);
    Error lose(std::string_view cause);

    std::shared_ptr<pg_conn> connection_;
    /// The names of the prepared statements, by their text.
    std::map<std::string, std::string> prepared_;
    bool is_lost_ = false;
};

}  // namespace hanji::server::postgres
