#include "server/postgres/schema.hpp"

namespace hanji::server::postgres {
namespace {

constexpr std::uint64_t schema_version = 1;

constexpr const char* tables = R"(
CREATE TABLE hanji.service (
    version integer NOT NULL,
    keyring_version bigint NOT NULL DEFAULT 0, keyring bytea NOT NULL DEFAULT '',
    certificate text);
CREATE TABLE hanji.names (name bytea PRIMARY KEY, holder text NOT NULL);

CREATE TABLE hanji.nodes (
    id bigint PRIMARY KEY, host text NOT NULL, port integer NOT NULL,
    fingerprint text NOT NULL, secret text NOT NULL, lease_until timestamptz NOT NULL);
-- A node holds the advisory lock of its id, so its death shows before its lease has run out.
CREATE VIEW hanji.live_nodes AS SELECT * FROM hanji.nodes
    WHERE lease_until > now() AND NOT pg_try_advisory_xact_lock_shared(id);

CREATE TABLE hanji.rooms (
    id bigint PRIMARY KEY, name text UNIQUE, source_id bigint NOT NULL,
    format integer NOT NULL DEFAULT 1,
    owner bigint, epoch bigint NOT NULL DEFAULT 0,
    last_seq bigint NOT NULL DEFAULT 0, log_bytes bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);
CREATE INDEX ON hanji.rooms (owner);
CREATE TABLE hanji.batches (
    room bigint REFERENCES hanji.rooms ON DELETE CASCADE, last_seq bigint,
    blocks bigint NOT NULL, previous bigint NOT NULL, checksum bigint NOT NULL,
    entries integer NOT NULL,
    x1 integer NOT NULL, y1 integer NOT NULL, x2 integer NOT NULL, y2 integer NOT NULL,
    batch bytea NOT NULL, PRIMARY KEY (room, last_seq));
CREATE TABLE hanji.checkpoints (
    room bigint REFERENCES hanji.rooms ON DELETE CASCADE, seq bigint,
    hash bigint NOT NULL, provisional boolean NOT NULL, moment bytea NOT NULL,
    PRIMARY KEY (room, seq));
CREATE TABLE hanji.state (
    room bigint REFERENCES hanji.rooms ON DELETE CASCADE, key bytea, value bytea NOT NULL,
    PRIMARY KEY (room, key)
) WITH (fillfactor = 50);

-- These are packed already, and compressing them would only delay commits.
ALTER TABLE hanji.batches ALTER batch SET STORAGE EXTERNAL;
ALTER TABLE hanji.checkpoints ALTER moment SET STORAGE EXTERNAL;
ALTER TABLE hanji.state ALTER value SET STORAGE EXTERNAL;
)";

/// "HNJI"
constexpr int lock_class = 0x484E4A49;

}  // namespace

Result<> prepare_schema(Connection& connection) {
    HANJI_TRY(connection.run_script(
        fmt::format("BEGIN; SELECT pg_advisory_xact_lock({}, 0)", lock_class)));
    // An administrator may have made the empty schema, for a role that may make none.
    HANJI_ASSIGN(const Rows found, connection.run(R"(
        SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'hanji'),
               EXISTS (SELECT FROM pg_tables WHERE schemaname = 'hanji' AND tablename = 'service'))"));
    if (found[0].number(1) == 0) {
        HANJI_TRY(at_place(
            "cannot make the schema hanji",
            connection.run_script(fmt::format(
                "{} {} INSERT INTO hanji.service (version) VALUES ({})",
                found[0].number(0) == 0 ? "CREATE SCHEMA hanji;" : "", tables, schema_version))));
    }
    HANJI_ASSIGN(const Rows service, connection.run("SELECT version FROM hanji.service"));
    if (service.size() != 1)
        return fail(ErrorKind::damaged, "the table hanji.service must have one row");
    if (const std::uint64_t version = service[0].number(0); version > schema_version) {
        return fail(ErrorKind::unsupported,
                    "the database was set up by a newer Hanji (schema {}; this one knows up to "
                    "{}); upgrade this node",
                    version, schema_version);
    }
    return connection.run_script("COMMIT");
}

}  // namespace hanji::server::postgres
