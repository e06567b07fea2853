#include "server/postgres/connection.hpp"

#include <boost/endian/conversion.hpp>
#include <libpq-fe.h>
#include <poll.h>

#include "common/text/unicode.hpp"

namespace hanji::server::postgres {
namespace {

// From pg_type.
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid text_type = 25;
constexpr Oid bytea_array_type = 1001;

constexpr int binary_format = 1;

template <class Number>
void append_number(std::string& bytes, Number number) {
    boost::endian::native_to_big_inplace(number);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// libpq's messages have several lines, of which the indented ones are hints.
std::string one_line(std::string_view message) {
    return printable(message.substr(0, message.find('\n')));
}

/// By the class of the SQLSTATE; see "PostgreSQL Error Codes" in its manual.
ErrorKind kind_of(std::string_view state) {
    if (state.starts_with("23")) return ErrorKind::refused;
    if (state.starts_with("54")) return ErrorKind::full;
    if (state == "XX001" || state == "XX002") return ErrorKind::damaged;
    const bool may_pass = state.empty() || state.starts_with("08") || state.starts_with("40") ||
                          state.starts_with("57");
    return may_pass ? ErrorKind::unavailable : ErrorKind::storage;
}

Result<Rows> checked(Rows rows) {
    const ExecStatusType status = PQresultStatus(rows.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return rows;
    const char* state = PQresultErrorField(rows.get(), PG_DIAG_SQLSTATE);
    // The details are left out, since they may quote a row with a secret.
    const char* words = PQresultErrorField(rows.get(), PG_DIAG_MESSAGE_PRIMARY);
    return fail(kind_of(state != nullptr ? state : ""), "{}",
                one_line(words != nullptr ? words : PQresultErrorMessage(rows.get())));
}

}  // namespace

// libpq would take a null pointer for NULL.
Value::Value(std::string_view text) : Value(text_type, text.empty() ? "" : text) {}

Value Value::of_bytes(std::string_view bytes) {
    return {bytea_type, bytes.empty() ? "" : bytes};
}

Value Value::of_number(std::int64_t number) {
    std::string bytes;
    append_number(bytes, number);
    return {bigint_type, {}, std::move(bytes)};
}

Value Value::of_array(std::span<const std::string> elements) {
    std::string bytes;
    // One dimension, no NULLs, the elements' type, their count, and the first index.
    for (const std::size_t field :
         {std::size_t{1}, std::size_t{0}, std::size_t{bytea_type}, elements.size(), std::size_t{1}})
        append_number(bytes, static_cast<std::int32_t>(field));
    for (const std::string& element : elements) {
        append_number(bytes, static_cast<std::int32_t>(element.size()));
        bytes += element;
    }
    return {bytea_array_type, {}, std::move(bytes)};
}

Rows::Rows(pg_result* result) : result_(result, PQclear) {}

int Rows::size() const {
    return PQntuples(result_.get());
}

bool Rows::Row::is_null(int column) const {
    return PQgetisnull(result_, row_, column) != 0;
}

std::string_view Rows::Row::bytes(int column) const {
    return {PQgetvalue(result_, row_, column),
            static_cast<std::size_t>(PQgetlength(result_, row_, column))};
}

std::uint64_t Rows::Row::number(int column) const {
    std::uint64_t number = 0;
    for (const unsigned char byte : bytes(column)) number = number << 8 | byte;
    return number;
}

Connection::Connection(pg_conn* connection) : connection_(connection, PQfinish) {}

Result<Connection> Connection::open(const std::string& connection_string) {
    // What comes before `dbname` is a default, which the string overrides.
    const std::array<const char*, 6> keywords = {"connect_timeout", "target_session_attrs",
                                                 "fallback_application_name", "dbname",
                                                 "client_encoding"};
    const std::array<const char*, 6> values = {"3", "read-write", "hanji-server",
                                               connection_string.c_str(), "UTF8"};
    Connection connection(PQconnectdbParams(keywords.data(), values.data(), /*expand_dbname=*/1));
    PGconn* raw = connection.connection_.get();
    if (PQstatus(raw) != CONNECTION_OK || PQsetnonblocking(raw, 1) != 0)
        return fail(ErrorKind::unavailable, "{}", one_line(PQerrorMessage(raw)));
    PQsetNoticeProcessor(raw, [](void*, const char*) {}, nullptr);
    HANJI_TRY(connection.set_up());
    return connection;
}

Result<> Connection::set_up() {
    // Setting synchronous_commit keeps a later reload from changing it. Every query here has an
    // index, and a plan that is made while a table is small must not go on scanning it.
    HANJI_ASSIGN(const Rows rows, run(R"(
        SELECT current_setting('fsync'),
               set_config('synchronous_commit', current_setting('synchronous_commit'), false),
               set_config('default_transaction_isolation', 'read committed', false),
               set_config('enable_seqscan', 'off', false),
               set_config('enable_bitmapscan', 'off', false),
               set_config('jit', 'off', false))"));
    for (const auto& [column, setting] : {std::pair{0, "fsync"}, {1, "synchronous_commit"}}) {
        if (rows[0].bytes(column) != "off") continue;
        return fail(ErrorKind::storage,
                    "the database does not sync its commits, so a crash would lose acknowledged "
                    "edits; set {} = on",
                    setting);
    }
    return {};
}

std::string Connection::description() const {
    const PGconn* raw = connection_.get();
    return printable(
        fmt::format("the database {} at {}, port {}", PQdb(raw), PQhost(raw), PQport(raw)));
}

bool Connection::is_usable() {
    // A database that stops sends an error, and then closes the socket.
    pollfd idle{PQsocket(connection_.get()), POLLIN, 0};
    while (!is_lost_ && ::poll(&idle, 1, 0) > 0) is_lost_ = PQconsumeInput(connection_.get()) == 0;
    return !is_lost_ && PQstatus(connection_.get()) == CONNECTION_OK;
}

Result<Rows> Connection::run(const std::string& sql, std::span<const Value> values,
                             Patience patience) {
    constexpr std::size_t bytes_per_ms = 2000;
    constexpr std::size_t max_message_bytes = 1'000'000'000;
    std::vector<Oid> types;
    std::vector<const char*> starts;
    std::vector<int> lengths;
    std::size_t bytes = 0;
    for (const Value& value : values) {
        types.push_back(value.type());
        starts.push_back(value.bytes().data());
        lengths.push_back(static_cast<int>(value.bytes().size()));
        bytes += value.bytes().size();
    }
    if (bytes > max_message_bytes)
        return fail(ErrorKind::full, "PostgreSQL takes at most {} bytes at once",
                    max_message_bytes);
    const int count = static_cast<int>(values.size());
    PGconn* raw = connection_.get();

    auto prepared = prepared_.find(sql);
    if (prepared == prepared_.end()) {
        std::string name = fmt::format("s{}", prepared_.size());
        HANJI_TRY(
            finish(PQsendPrepare(raw, name.c_str(), sql.c_str(), count, types.data()), patience));
        prepared = prepared_.emplace(sql, std::move(name)).first;
    }
    const std::vector<int> formats(values.size(), binary_format);
    return finish(PQsendQueryPrepared(raw, prepared->second.c_str(), count, starts.data(),
                                      lengths.data(), formats.data(), binary_format),
                  patience + Patience(bytes / bytes_per_ms));
}

Result<> Connection::run_script(const std::string& sql) {
    return finish(PQsendQuery(connection_.get(), sql.c_str()), 10 * usual_patience)
        .map([](const Rows&) {});
}

Result<Rows> Connection::finish(int sent, Patience patience) {
    PGconn* raw = connection_.get();
    if (sent == 0) return fail(lose(PQerrorMessage(raw)));
    Result<Rows> outcome = Rows(nullptr);
    // A statement's rows come before its commit, so only the end of the results counts.
    for (;;) {
        HANJI_TRY(wait_for_result(patience));
        Rows rows(PQgetResult(raw));
        if (rows.get() == nullptr) break;
        if (outcome) outcome = checked(std::move(rows));
    }
    if (PQstatus(raw) != CONNECTION_OK)
        return fail(lose(outcome ? PQerrorMessage(raw) : outcome.error().message));
    return outcome;
}

// libpq's own waits have no limit, and a link that drops packets would hold a room for minutes.
Result<> Connection::wait_for_result(Patience patience) {
    PGconn* raw = connection_.get();
    for (;;) {
        const int unsent = PQflush(raw);
        if (unsent < 0) return fail(lose(PQerrorMessage(raw)));
        if (unsent == 0 && PQisBusy(raw) == 0) return {};
        pollfd wanted{PQsocket(raw), static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN), 0};
        if (::poll(&wanted, 1, static_cast<int>(patience.count())) == 0)
            return fail(lose(fmt::format("no answer has come for {} seconds",
                                         patience / std::chrono::seconds(1))));
        if (PQconsumeInput(raw) == 0) return fail(lose(PQerrorMessage(raw)));
    }
}

Error Connection::lose(std::string_view cause) {
    is_lost_ = true;
    return {one_line(cause), ErrorKind::unavailable};
}

}  // namespace hanji::server::postgres
