#include "server/postgres/postgres_catalog.hpp"

#include "common/system/environment.hpp"
#include "server/postgres/connection_string.hpp"
#include "server/postgres/owned_room.hpp"
#include "server/postgres/schema.hpp"
#include "server/postgres/shared_keyring.hpp"

namespace hanji::server {

using postgres::Connection;
using postgres::Rows;

Result<std::shared_ptr<PostgresCatalog>> PostgresCatalog::open(const std::string& connection_string,
                                                               std::size_t max_rooms,
                                                               postgres::Pool::Warn warn) {
    HANJI_TRY(postgres::check_connection_string(connection_string));
    HANJI_ASSIGN(Connection first, Connection::open(connection_string));
    HANJI_TRY(postgres::prepare_schema(first));
    HANJI_ASSIGN(const Rows clock,
                 first.run("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint"));
    const Duration ahead =
        time_from_ms(static_cast<std::int64_t>(clock[0].number(0))) - steady_time();
    std::string description = first.description();

    auto catalog = std::make_shared<PostgresCatalog>(
        std::make_shared<postgres::Pool>(connection_string, std::move(first), std::move(warn)),
        max_rooms);
    catalog->description_ = std::move(description);
    catalog->clock_ahead_ = ahead;
    return catalog;
}

PostgresCatalog::PostgresCatalog(std::shared_ptr<postgres::Pool> pool, std::size_t max_rooms)
    : pool_(std::move(pool)),
      lease_(std::make_shared<postgres::Lease>(*pool_)),
      max_rooms_(max_rooms) {}

Result<Privacy> PostgresCatalog::privacy(const Privacy::Files& files) {
    const auto keyring = std::make_shared<postgres::SharedKeyring>(pool_, lease_);
    if (!files.certificate.empty()) return Privacy::from_files(keyring, files);
    HANJI_ASSIGN(const std::string made, Certificate::generate_pem());
    HANJI_ASSIGN(const Rows rows, pool_->run("UPDATE hanji.service SET certificate = "
                                             "coalesce(certificate, $1) RETURNING certificate",
                                             {made}));
    const std::string pem(rows[0].bytes(0));
    return Privacy::from_pem(keyring, "the certificate in the database", pem, pem);
}

Result<std::vector<std::string>> PostgresCatalog::room_names() {
    HANJI_ASSIGN(
        const Rows rows,
        pool_->run(
            R"(SELECT name FROM hanji.rooms WHERE name IS NOT NULL ORDER BY name COLLATE "C")"));
    std::vector<std::string> names;
    for (int row = 0; row < rows.size(); ++row) names.emplace_back(rows[row].bytes(0));
    return names;
}

Result<RoomInfo> PostgresCatalog::find(const std::string& name, bool create) {
    const auto look = [&] {
        return pool_->run("SELECT id, source_id, format FROM hanji.rooms WHERE name = $1", {name});
    };
    HANJI_ASSIGN(Rows rows, look());
    if (rows.empty() && !create) return no_such_room(name);
    if (rows.empty()) {
        HANJI_TRY(pool_->run(R"(
            INSERT INTO hanji.rooms (id, name, source_id)
            SELECT $1, $2, 0 WHERE (SELECT count(name) FROM hanji.rooms) < $3 ON CONFLICT DO NOTHING)",
                             {random_id(), name, max_rooms_}));
        HANJI_ASSIGN(rows, look());
        if (rows.empty()) return too_many_rooms(max_rooms_);
    }
    if (const auto newest = static_cast<std::uint64_t>(RoomFormat::newest);
        rows[0].number(2) > newest) {
        return fail(
            ErrorKind::unsupported,
            "the room was made by a newer Hanji (format {}; this node reads up to {}); upgrade it",
            rows[0].number(2), newest);
    }
    return RoomInfo{rows[0].number(0), rows[0].number(1)};
}

Result<std::unique_ptr<Archive>> PostgresCatalog::follow(const std::string& name, bool create) {
    HANJI_ASSIGN(RoomInfo room, find(name, create));
    return std::make_unique<postgres::RoomLog>(*pool_, std::move(room));
}

Result<std::unique_ptr<Store>> PostgresCatalog::acquire(const std::string& name, bool create) {
    HANJI_ASSIGN(const RoomInfo room, find(name, create));
    return acquire(room);
}

Result<std::unique_ptr<Store>> PostgresCatalog::acquire(const RoomInfo& room) {
    if (const std::scoped_lock lock(mutex_); !acquired_.insert(room.id).second)
        return fail(ErrorKind::locked, "this node has the room open already");
    return postgres::OwnedRoom::acquire(*pool_, *lease_, room, [this, id = room.id] {
        const std::scoped_lock lock(mutex_);
        acquired_.erase(id);
    });
}

Result<std::optional<Node>> PostgresCatalog::owner_of(const std::string& name) {
    HANJI_ASSIGN(const Rows rows, pool_->run(R"(
        SELECT id, host, port, fingerprint, secret FROM hanji.live_nodes
        WHERE id = (SELECT owner FROM hanji.rooms WHERE name = $1))",
                                             {name}));
    if (!rows.empty() && lease_->node() != rows[0].number(0)) {
        const Rows::Row row = rows[0];
        return Node{row.number(0),
                    {{std::string(row.bytes(1)), static_cast<std::uint16_t>(row.number(2))},
                     std::string(row.bytes(3)),
                     std::string(row.bytes(4))}};
    }
    return lease_->node().map([](std::uint64_t) { return std::optional<Node>(); });
}

Result<> PostgresCatalog::evict(const std::string& name, std::uint64_t node) {
    HANJI_TRY(pool_->run(
        "UPDATE hanji.rooms SET owner = NULL, epoch = epoch + 1 WHERE name = $1 AND owner = $2",
        {name, node}));
    return {};
}

Result<> PostgresCatalog::check_writable() {
    if (!lease_->node()) return fail(ErrorKind::unavailable, "the database is not available");
    if (pool_->is_refusing())
        return fail(ErrorKind::storage, "the database refuses statements; the log says why");
    return {};
}

Result<> PostgresCatalog::check_may_add(const std::string& name) {
    HANJI_ASSIGN(const Rows rows,
                 pool_->run("SELECT count(name), bool_or(name = $1) FROM hanji.rooms", {name}));
    if (rows[0].number(1) != 0) return name_is_taken(name);
    if (rows[0].number(0) >= max_rooms_) return too_many_rooms(max_rooms_);
    return {};
}

class PostgresCatalog::NamelessRoom : public StagedRoom {
public:
    NamelessRoom(PostgresCatalog& catalog, std::string name, std::unique_ptr<Store> store)
        : catalog_(catalog),
          name_(std::move(name)),
          id_(store->info().id),
          store_(std::move(store)) {}
    ~NamelessRoom() override {
        std::ignore =
            catalog_.pool_->run("DELETE FROM hanji.rooms WHERE id = $1 AND name IS NULL", {id_});
    }

    Store& store() override { return *store_; }

    Result<> publish() override {
        HANJI_TRY(catalog_.check_may_add(name_));
        const auto named = catalog_.pool_->run(
            "UPDATE hanji.rooms SET name = $2, owner = NULL WHERE id = $1 RETURNING id",
            {id_, name_});
        store_.reset();
        if (!named)
            return named.error().kind == ErrorKind::refused ? name_is_taken(name_)
                                                            : fail(named.error());
        if (named->empty())
            return fail(ErrorKind::fenced, "the upload was interrupted; start it again");
        return {};
    }

private:
    PostgresCatalog& catalog_;
    std::string name_;
    std::uint64_t id_;
    std::unique_ptr<Store> store_;
};

Result<std::unique_ptr<StagedRoom>> PostgresCatalog::stage(const std::string& name,
                                                           std::uint64_t source_id) {
    HANJI_TRY(check_may_add(name));
    HANJI_ASSIGN(const std::uint64_t node, lease_->node());
    const RoomInfo room{random_id(), source_id};
    // A node that has died during an upload has left its room behind.
    HANJI_TRY(pool_->run(R"(
        WITH abandoned AS (
            DELETE FROM hanji.rooms
            WHERE name IS NULL AND NOT EXISTS (SELECT FROM hanji.live_nodes WHERE id = rooms.owner))
        INSERT INTO hanji.rooms (id, source_id, owner) VALUES ($1, $2, $3))",
                         {room.id, source_id, node}));
    HANJI_ASSIGN(auto store, acquire(room));
    return std::make_unique<NamelessRoom>(*this, name, std::move(store));
}

}  // namespace hanji::server
