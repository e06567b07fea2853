#include "server/postgres/shared_keyring.hpp"

#include "common/system/environment.hpp"
#include "common/wire/packets.hpp"
#include "proto/store.pb.h"

namespace hanji::server::postgres {

Result<> SharedKeyring::refresh(Stored& stored) {
    HANJI_ASSIGN(
        const Rows rows,
        pool_->run("SELECT keyring_version, keyring FROM hanji.service WHERE keyring_version <> $1",
                   {version_}));
    if (rows.empty()) return {};
    Stored newest;
    if (!parse_message(rows[0].bytes(1), newest))
        return fail(ErrorKind::damaged, "the keyring in the database is damaged");
    stored = std::move(newest);
    version_ = rows[0].number(0);
    return {};
}

Result<> SharedKeyring::save(const Stored& stored, const std::string& room) {
    const std::string bytes = stored.SerializeAsString();
    const std::uint64_t next_version = random_id();
    // An order is fenced like a commit. A new owner that had read the keyring before it would not
    // enforce it.
    const auto rows = pool_->run(
        R"(
        WITH allowed AS (
            SELECT WHERE $4 = '' OR EXISTS (SELECT FROM hanji.rooms WHERE name = $4 AND owner = $5 FOR SHARE)),
        saved AS (
            UPDATE hanji.service SET keyring = $1, keyring_version = $2
            WHERE keyring_version = $3 AND EXISTS (SELECT FROM allowed) RETURNING 1)
        SELECT EXISTS (SELECT FROM saved) FROM allowed)",
        {Value::of_bytes(bytes), next_version, version_, room, lease_->node().value_or(0)});
    // If the order has landed all the same, the room's next owner finds it.
    if (!rows && !room.empty()) lease_->resign();
    if (!rows) return fail(rows.error());
    if (rows->empty()) return fail(ErrorKind::unavailable, "another node has taken the room");
    if ((*rows)[0].number(0) == 0)
        return fail(ErrorKind::locked, "another node has changed the keyring");
    version_ = next_version;
    return {};
}

Result<std::optional<std::string>> SharedKeyring::take_name(const std::string& key,
                                                            const std::string& holder) {
    const Value name = Value::of_bytes(key);
    HANJI_ASSIGN(Rows rows, pool_->run("SELECT holder FROM hanji.names WHERE name = $1", {name}));
    if (rows.empty()) {
        // The update changes nothing, and returns whoever has been quicker.
        HANJI_ASSIGN(rows, pool_->run(R"(
            INSERT INTO hanji.names SELECT $1, $2 WHERE (SELECT count(*) FROM hanji.names) < $3
            ON CONFLICT (name) DO UPDATE SET holder = names.holder RETURNING holder)",
                                      {name, holder, max_names}));
    }
    if (rows.empty()) return std::nullopt;
    return std::string(rows[0].bytes(0));
}

Result<bool> SharedKeyring::free_name(const std::string& key) {
    HANJI_ASSIGN(const Rows rows, pool_->run("DELETE FROM hanji.names WHERE name = $1 RETURNING 1",
                                             {Value::of_bytes(key)}));
    return !rows.empty();
}

}  // namespace hanji::server::postgres
