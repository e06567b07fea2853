#include "server/sqlite/room_reader.hpp"

#include "common/log/footprint.hpp"
#include "server/sqlite/footprint_packs.hpp"
#include "server/sqlite/schema.hpp"
#include "server/sqlite/wal_mark.hpp"
#include "server/store/storable.hpp"
#include "server/store/stored_stats.hpp"

namespace hanji::server {
namespace {

using Row = Database::Row;

struct Page {
    std::vector<SealedBatch> batches;
    std::size_t bytes = 0;

    bool has_room() const {
        return bytes < Archive::page_bytes && batches.size() < Archive::page_batches;
    }

    /// The row has the batch itself only if that is small.
    Result<> add(Database& database, const Row& row) {
        const Seq last = row.number(0);
        HANJI_ASSIGN(std::string batch, row.bytes(4).empty()
                                            ? database.blob("batches", "batch", last)
                                            : std::string(row.bytes(4)));
        bytes += batch.size();
        batches.push_back(
            {{last - row.number(1), row.number(2)}, {last, row.number(3)}, std::move(batch)});
        return {};
    }
};

/// Adds the batches that end after `after`, and no later than `last`.
Result<> scan(Database& database, Seq after, Seq last, std::optional<Point> touching, Page& page) {
    const Point cell = touching.value_or(Point{});
    return database.run(
        "SELECT last_seq, entries, previous, checksum, "
        "CASE WHEN length(batch) < 65536 THEN batch END "
        "FROM batches WHERE last_seq > ?1 AND last_seq <= ?2 "
        "AND (?3 = 0 OR (blocks & ?3 AND x1 <= ?4 AND ?4 < x2 AND y1 <= ?5 AND ?5 < y2)) "
        "ORDER BY last_seq",
        {after, last, touching ? Footprint::blocks_of(Rect::at(cell)) : 0, cell.x, cell.y},
        [&](const Row& row) {
            return page.add(database, row).map([&] { return page.has_room(); });
        });
}

Result<> fetch(Database& database, Seq last_seq, Page& page) {
    const std::size_t count = page.batches.size();
    HANJI_TRY(scan(database, last_seq - 1, last_seq, {}, page));
    if (page.batches.size() == count)
        return fail(ErrorKind::damaged, "entry {} is missing", last_seq);
    return {};
}

Result<> search(Database& database, Seq after, Point touching, Page& page) {
    Result<> fetched;
    const Seq searched = search_packs(database, after, touching, [&](Seq last_seq) {
        fetched = fetch(database, last_seq, page);
        return fetched && page.has_room();
    });
    return fetched && page.has_room() ? scan(database, searched, highest_seq, touching, page)
                                      : fetched;
}

}  // namespace

Result<std::unique_ptr<RoomReader>> RoomReader::open(std::filesystem::path path) {
    auto reader = std::make_unique<RoomReader>(std::move(path));
    HANJI_TRY(reader->read([](Database&) { return Result<>(); }));
    return reader;
}

Result<> RoomReader::pin(const std::function<Result<Database>()>& connect) {
    const std::scoped_lock lock(mutex_);
    database_.reset();
    HANJI_ASSIGN(database_, connect());
    is_pinned_ = true;
    return {};
}

RoomReader::Stamps RoomReader::stamps() const {
    return {stamp_of(path_), stamp_of(wal_of(path_)), stamp_of(shm_of(path_)).id,
            stamp_of(journal_of(path_)).id};
}

bool RoomReader::is_stale() const {
    if (is_pinned_) return false;
    const Stamps now = stamps();
    if (!has_locks_) return now != connected_to_;
    return now.file.id != connected_to_.file.id || now.wal.id != connected_to_.wal.id ||
           now.shm != connected_to_.shm;
}

Result<> RoomReader::reconnect() {
    database_.reset();
    has_locks_ = false;
    connected_to_ = stamps();
    HANJI_ASSIGN(const WalState wal, examine_wal(path_));
    // Only a connection that may write can roll back what a crash has left in a journal.
    const Access access = wal == WalState::own    ? access_for_wal(path_)
                          : connected_to_.journal ? Access::read_write
                                                  : Access::file_alone;
    HANJI_ASSIGN(Database database, connect(path_, access));
    info_ = {.warning = warning_of(wal)};
    HANJI_ASSIGN(info_.id, database.number("SELECT id FROM room"));
    // The first release made no such column.
    info_.source_id = database.number("SELECT source_id FROM room").value_or(0);
    database_ = std::move(database);
    has_locks_ = access == Access::read_write || access == Access::beside_writer;
    return {};
}

Result<> RoomReader::read(const std::function<Result<>(Database&)>& query) {
    constexpr int most_attempts = 100;
    const std::scoped_lock lock(mutex_);
    // Without locks, a result counts only if no file has changed while it was being read.
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        auto result = database_ ? Result<>() : reconnect();
        if (database_) result = query(*database_);
        if (!is_stale()) return result;
        database_.reset();
    }
    return fail(ErrorKind::unavailable, "the file keeps changing while it is read");
}

RoomInfo RoomReader::info() {
    const std::scoped_lock lock(mutex_);
    return info_;
}

Result<Seq> RoomReader::last_seq() {
    Seq last = 0;
    HANJI_TRY(read([&](Database& database) {
        return database.number("SELECT max(last_seq) FROM batches").map([&](Seq found) {
            last = found;
        });
    }));
    return last;
}

Result<std::vector<SealedBatch>> RoomReader::batches(Seq after, std::optional<Point> touching) {
    Page page;
    const auto done = read([&](Database& database) {
        page = {};
        return touching ? search(database, storable(after), *touching, page)
                        : scan(database, storable(after), highest_seq, touching, page);
    });
    // What was read before the damage is sound, and the next call will start at the damage.
    if (!done && page.batches.empty())
        return fail(done.error().kind, "entry {} cannot be read: {}", after + 1,
                    done.error().message);
    return std::move(page.batches);
}

Result<std::optional<Checkpoint>> RoomReader::checkpoint_at(Seq seq) {
    std::optional<Checkpoint> found;
    const auto query = [&](Database& database) {
        found.reset();
        const auto load = [&](const Row& row) -> Result<bool> {
            HANJI_ASSIGN(std::string moment, database.blob("checkpoints", "moment", row.number(0)));
            found = {row.number(0), row.number(1), std::move(moment)};
            return false;
        };
        return database.run("SELECT seq, hash FROM checkpoints WHERE seq <= ? ORDER BY seq DESC",
                            {storable(seq)}, load);
    };
    HANJI_TRY(read(query));
    return found;
}

std::optional<PackedStats> RoomReader::stats_at(Seq seq) {
    std::optional<PackedStats> found;
    const auto done = read([&](Database& database) {
        found.reset();
        const auto load = [&](const Row& row) -> Result<bool> {
            HANJI_ASSIGN(const std::string value, database.blob("state", "value", row.number(0)));
            if (row.number(1) == state_checksum(stats_key, value)) found = load_stats(value, seq);
            return false;
        };
        return database.run("SELECT rowid, checksum FROM state WHERE key = ?",
                            {std::string(stats_key)}, load);
    });
    return done ? found : std::nullopt;
}

}  // namespace hanji::server
