#include "server/sqlite/room_file.hpp"

#include <limits>
#include <mutex>

#include "common/system/files.hpp"
#include "common/text/unicode.hpp"
#include "server/sqlite/footprint_packs.hpp"
#include "server/sqlite/schema.hpp"
#include "server/sqlite/writer_lock.hpp"

namespace hanji::server {
namespace {

using Row = Database::Row;
using Blob = Database::Blob;

constexpr const char* select_last_seq = "SELECT max(last_seq) FROM batches";

constexpr const char* count_pages = "PRAGMA page_count";

/// SQLite's integers are signed.
Seq storable(Seq seq) {
    return std::min<Seq>(seq, std::numeric_limits<std::int64_t>::max());
}

std::uint64_t state_checksum(std::string_view key, std::string_view value) {
    return checksum_of(value, checksum_of(key, 0));
}

struct Page {
    std::vector<SealedBatch> batches;
    std::size_t bytes = 0;

    bool has_room() const {
        return bytes < Archive::page_bytes && batches.size() < Archive::page_batches;
    }

    /// Returns has_room().
    bool add(const Row& row) {
        batches.push_back({{row.number(0) - row.number(1), row.number(2)},
                           {row.number(0), row.number(3)},
                           std::string(row.bytes(4))});
        bytes += batches.back().bytes.size();
        return has_room();
    }
};

/// Reads through a connection of its own, so that it never waits for a commit, nor a commit for it.
template <class Interface>
class FileReader : public Interface {
public:
    explicit FileReader(Database database) : database_(std::move(database)) {}

    Result<Seq> last_seq() override {
        const std::scoped_lock lock(mutex_);
        return database_.number(select_last_seq);
    }

    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        Page page;
        const std::scoped_lock lock(mutex_);
        const auto read = touching ? search(storable(after), *touching, page)
                                   : scan(storable(after), touching, page);
        // What was read before the damage is sound, and the next call will start at the damage.
        if (!read && page.batches.empty())
            return fail(read.error().kind, "entry {} cannot be read: {}", after + 1,
                        read.error().message);
        return std::move(page.batches);
    }

    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override {
        std::optional<Checkpoint> found;
        const std::scoped_lock lock(mutex_);
        HANJI_TRY(database_.run(
            "SELECT seq, hash, moment FROM checkpoints WHERE seq <= ? ORDER BY seq DESC",
            {storable(seq)}, [&](const Row& row) {
                found = {row.number(0), row.number(1), std::string(row.bytes(2))};
                return false;
            }));
        return found;
    }

private:
    Result<> scan(Seq after, std::optional<Point> touching, Page& page) {
        const Point cell = touching.value_or(Point{});
        return database_.run(
            "SELECT last_seq, entries, previous, checksum, batch FROM batches WHERE last_seq > ?1 "
            "AND (?2 = 0 OR (blocks & ?2 AND x1 <= ?3 AND ?3 < x2 AND y1 <= ?4 AND ?4 < y2)) "
            "ORDER BY last_seq",
            {after, touching ? Footprint::blocks_of(Rect::at(cell)) : 0, cell.x, cell.y},
            [&](const Row& row) { return page.add(row); });
    }

    Result<> fetch(Seq last_seq, Page& page) {
        const std::size_t count = page.batches.size();
        HANJI_TRY(database_.run(
            "SELECT last_seq, entries, previous, checksum, batch FROM batches WHERE last_seq = ?",
            {last_seq}, [&](const Row& row) { return page.add(row); }));
        if (page.batches.size() == count)
            return fail(ErrorKind::damaged, "entry {} is missing", last_seq);
        return {};
    }

    Result<> search(Seq after, Point touching, Page& page) {
        Result<> fetched;
        const Seq searched = search_packs(database_, after, touching, [&](Seq last_seq) {
            fetched = fetch(last_seq, page);
            return fetched && page.has_room();
        });
        return fetched && page.has_room() ? scan(searched, touching, page) : fetched;
    }

    std::mutex mutex_;
    Database database_;
};

/// A base class, so that the lock outlasts both connections.
struct Locked {
    WriterLock lock;
};

class RoomFile : private Locked, public FileReader<Store> {
public:
    RoomFile(WriterLock held, Database writer, Database reader, std::uint64_t room_id)
        : Locked{std::move(held)},
          FileReader(std::move(reader)),
          writer_(std::move(writer)),
          room_id_(room_id) {}

    std::uint64_t room_id() const override { return room_id_; }

    Result<StoredState> state() override {
        StoredState state;
        std::optional<std::string> damaged;
        HANJI_TRY(writer_.run("SELECT key, checksum, value FROM state", {}, [&](const Row& row) {
            const auto& [key, value] = *state.emplace(row.bytes(0), row.bytes(2)).first;
            if (row.number(1) != state_checksum(key, value)) damaged = key;
            return !damaged;
        }));
        if (damaged)
            return fail(ErrorKind::damaged, "the record {} is damaged", quoted_excerpt(*damaged));
        return state;
    }

    std::size_t stored_bytes() override { return page_bytes_ * pages_; }

    Result<> append(const Commit& commit) override {
        const std::size_t unpacked = unpacked_ + (commit.batch ? 1 : 0);
        const bool is_pack_due = unpacked >= batches_per_pack;
        std::size_t pages = 0;
        return writer_
            .transaction([&]() -> Result<> {
                HANJI_ASSIGN(const Seq last, writer_.number(select_last_seq));
                if (last != commit.after)
                    return fail(ErrorKind::fenced, "another writer has changed the file");
                HANJI_TRY(insert(commit));
                if (is_pack_due) HANJI_TRY(pack_footprints(writer_));
                // Count the pages inside this transaction, to avoid locking the file a second time.
                HANJI_ASSIGN(pages, writer_.number(count_pages));
                return {};
            })
            .map([&] {
                pages_ = pages;
                unpacked_ = is_pack_due ? 0 : unpacked;
            });
    }

    void tidy_up() override {
        // Folding the WAL into the file makes a plain copy of it whole. If this fails, the WAL
        // still has everything.
        std::ignore = writer_.run("PRAGMA wal_checkpoint(PASSIVE)");
    }

private:
    Result<> insert(const Commit& commit) {
        if (commit.batch) HANJI_TRY(insert(*commit.batch, commit.footprint));
        if (commit.checkpoint)
            HANJI_TRY(insert(*commit.checkpoint, commit.checkpoint_is_provisional));
        for (const auto& [key, value] : commit.state) HANJI_TRY(change(key, value));
        return {};
    }

    Result<> insert(const SealedBatch& batch, const Footprint& footprint) {
        const Rect& box = footprint.bounds;
        return writer_.run("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           {batch.after.seq, batch.after.seq - batch.before.seq, box.left, box.top,
                            box.right, box.bottom, footprint.blocks, batch.before.checksum,
                            batch.after.checksum, Blob{batch.bytes}});
    }

    Result<> insert(const Checkpoint& checkpoint, bool provisional) {
        HANJI_TRY(
            writer_.run("DELETE FROM checkpoints WHERE provisional AND seq = (SELECT max(seq) FROM "
                        "checkpoints)"));
        return writer_.run("INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?, ?)",
                           {checkpoint.seq, provisional, checkpoint.hash, Blob{checkpoint.bytes}});
    }

    Result<> change(const std::string& key, const std::optional<std::string>& value) {
        if (!value) return writer_.run("DELETE FROM state WHERE key = ?", {key});
        return writer_.run(
            "INSERT INTO state VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET checksum = ?2, "
            "value = ?3",
            {key, state_checksum(key, *value), Blob{*value}});
    }

    Database writer_;
    std::uint64_t room_id_;
    std::size_t page_bytes_ = writer_.number("PRAGMA page_size").value_or(0);
    std::size_t pages_ = writer_.number(count_pages).value_or(0);
    std::size_t unpacked_ = count_unpacked_batches(writer_).value_or(0);
};

}  // namespace

Result<std::unique_ptr<Store>> open_room_file(const std::filesystem::path& path) {
    HANJI_ASSIGN(WriterLock lock, WriterLock::take(path));
    HANJI_ASSIGN(Database writer, connect_to_write(path));
    HANJI_ASSIGN(Database reader, connect_to_read(path));
    HANJI_ASSIGN(const std::uint64_t id, writer.number("SELECT id FROM room"));
    return std::make_unique<RoomFile>(std::move(lock), std::move(writer), std::move(reader), id);
}

Result<std::unique_ptr<Archive>> read_damaged_room_file(const std::filesystem::path& path) {
    HANJI_ASSIGN(Database database, connect_to_salvage(path));
    return std::make_unique<FileReader<Archive>>(std::move(database));
}

Result<std::unique_ptr<Archive>> read_room_file(const std::filesystem::path& path) {
    HANJI_ASSIGN(Database database, at_place(display_name(path), connect_to_read(path)));
    return std::make_unique<FileReader<Archive>>(std::move(database));
}

}  // namespace hanji::server
