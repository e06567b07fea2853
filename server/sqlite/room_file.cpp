#include "server/sqlite/room_file.hpp"

#include "common/system/environment.hpp"
#include "common/system/files.hpp"
#include "common/text/unicode.hpp"
#include "server/sqlite/footprint_packs.hpp"
#include "server/sqlite/room_reader.hpp"
#include "server/sqlite/room_writer.hpp"
#include "server/sqlite/schema.hpp"
#include "server/sqlite/writer_lock.hpp"

namespace hanji::server {
namespace {

namespace fs = std::filesystem;
using Row = Database::Row;
using Blob = Database::Blob;

Result<> insert(Database& database, const SealedBatch& batch, const Footprint& footprint) {
    const Rect& box = footprint.bounds;
    return database.run("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        {batch.after.seq, batch.after.seq - batch.before.seq, box.left, box.top,
                         box.right, box.bottom, footprint.blocks, batch.before.checksum,
                         batch.after.checksum, Blob{batch.bytes}});
}

Result<> insert(Database& database, const Checkpoint& checkpoint, bool provisional) {
    HANJI_TRY(
        database.run("DELETE FROM checkpoints WHERE provisional AND seq = (SELECT max(seq) FROM "
                     "checkpoints)"));
    return database.run("INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?, ?)",
                        {checkpoint.seq, provisional, checkpoint.hash, Blob{checkpoint.bytes}});
}

Result<> change(Database& database, const std::string& key,
                const std::optional<std::string>& value) {
    if (!value) return database.run("DELETE FROM state WHERE key = ?", {key});
    return database.run(
        "INSERT INTO state VALUES (?1, ?2, ?3) ON CONFLICT (key) DO UPDATE SET checksum = ?2, "
        "value = ?3",
        {key, state_checksum(key, *value), Blob{*value}});
}

Result<> insert(Database& database, const Commit& commit) {
    HANJI_ASSIGN(const Seq last, database.number("SELECT max(last_seq) FROM batches"));
    if (last != commit.after) return fail(ErrorKind::fenced, "another writer has changed the file");
    if (commit.batch) HANJI_TRY(insert(database, *commit.batch, commit.footprint));
    if (commit.checkpoint)
        HANJI_TRY(insert(database, *commit.checkpoint, commit.checkpoint_is_provisional));
    for (const auto& [key, value] : commit.state) HANJI_TRY(change(database, key, value));
    return {};
}

Result<> read_state(Database& database, StoredState& state) {
    const auto add_record = [&](const Row& row) -> Result<bool> {
        const std::string key(row.bytes(1));
        HANJI_ASSIGN(std::string value, database.blob("state", "value", row.number(0)));
        if (row.number(2) != state_checksum(key, value))
            return fail(ErrorKind::damaged, "the record {} is damaged", quoted_excerpt(key));
        state.emplace(key, std::move(value));
        return true;
    };
    state.clear();
    return database.run("SELECT rowid, key, checksum FROM state", {}, add_record);
}

/// Free pages do not count, since the next commits use them again.
Result<std::size_t> count_used_pages(Database& database) {
    HANJI_ASSIGN(const std::size_t all, database.number("PRAGMA page_count"));
    HANJI_ASSIGN(const std::size_t unused, database.number("PRAGMA freelist_count"));
    return all - unused;
}

class RoomFile : public Store {
public:
    RoomFile(fs::path path, std::unique_ptr<WriterLock> lock, std::unique_ptr<RoomReader> reader)
        : path_(std::move(path)),
          lock_(std::move(lock)),
          reader_(std::move(reader)),
          info_(reader_->info()) {
        // A room that cannot be written, as on a full disk, can still be read. Each commit then
        // tries again, and fails with the cause.
        std::ignore = start_writing();
        std::ignore = reader_->read([&](Database& database) {
            page_bytes_ = database.number("PRAGMA page_size").value_or(0);
            pages_ = count_used_pages(database).value_or(0);
            unpacked_ = count_unpacked_batches(database).value_or(0);
            return Result<>();
        });
    }

    RoomInfo info() override { return info_; }
    Result<Seq> last_seq() override { return reader_->last_seq(); }
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        return reader_->batches(after, touching);
    }
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override {
        return reader_->checkpoint_at(seq);
    }
    std::optional<PackedStats> stats_at(Seq seq) override { return reader_->stats_at(seq); }

    Result<StoredState> state() override {
        StoredState state;
        HANJI_TRY(reader_->read([&](Database& database) { return read_state(database, state); }));
        return state;
    }

    std::size_t stored_bytes() override { return page_bytes_ * pages_; }

    Result<> append(const Commit& commit) override {
        if (!writer_) HANJI_TRY(check_in_place().and_then([&] { return start_writing(); }));
        const std::size_t unpacked = unpacked_ + (commit.batch ? 1 : 0);
        const bool is_pack_due = unpacked >= batches_per_pack;
        std::size_t pages = pages_;
        // Counting takes as long as the rest of a small commit's SQL, so a few go by without it.
        std::size_t uncounted = uncounted_bytes_ + commit.bytes();
        const auto insert_all = [&](Database& database) -> Result<> {
            HANJI_TRY(insert(database, commit));
            if (commit.format != RoomFormat::cells)
                HANJI_TRY(raise_format_version(database, commit.format));
            if (is_pack_due) HANJI_TRY(pack_footprints(database));
            if (uncounted < page_bytes_) return {};
            uncounted = 0;
            // Inside this transaction, to avoid locking the file a second time.
            HANJI_ASSIGN(pages, count_used_pages(database));
            return {};
        };
        HANJI_TRY(writer_->commit(insert_all));
        pages_ = pages;
        uncounted_bytes_ = uncounted;
        unpacked_ = is_pack_due ? 0 : unpacked;
        return {};
    }

    Result<> check_in_place() override {
        return writer_ ? writer_->check_in_place() : check_unchanged(path_, unwritten_);
    }

    bool wants_preparing() override { return writer_ && writer_->is_wal_nearly_full(); }

    void prepare() override {
        if (writer_) writer_->make_room_in_wal();
    }

    void tidy_up() override {
        if (writer_) writer_->fold();
    }

private:
    Result<> start_writing() {
        // SQLite gives all of a process's connections one -shm, which the reader's keeps read-only.
        auto started = reader_->pin([&]() -> Result<Database> {
            HANJI_ASSIGN(auto writer, RoomWriter::open(path_));
            HANJI_ASSIGN(Database database, connect(path_, Access::read_write));
            writer_ = std::move(writer);
            return database;
        });
        unwritten_ = stamp_of(path_);
        return started;
    }

    fs::path path_;
    // In this order, so that the writer is the last connection to close, and the lock outlasts it.
    std::unique_ptr<WriterLock> lock_;
    /// Null while the file cannot be written.
    std::unique_ptr<RoomWriter> writer_;
    std::unique_ptr<RoomReader> reader_;
    RoomInfo info_;
    /// The file, for as long as there is no writer.
    FileStamp unwritten_;
    std::size_t page_bytes_ = 0;
    std::size_t pages_ = 0;
    std::size_t uncounted_bytes_ = 0;
    std::size_t unpacked_ = 0;
};

/// A file that is being copied into place is damaged only for the moment.
Error allowing_for_copy(Error error, const fs::path& path) {
    const auto modified = std::chrono::nanoseconds(stamp_of(path).modified_ns);
    if (error.kind == ErrorKind::damaged &&
        std::chrono::abs(current_time().time_since_epoch() - modified) < std::chrono::seconds(2))
        error.kind = ErrorKind::unavailable;
    return error;
}

}  // namespace

Result<std::unique_ptr<Store>> open_room_file(const fs::path& path, std::uint64_t source_id) {
    HANJI_ASSIGN(fs::path real, real_path(path));
    HANJI_ASSIGN(auto lock, WriterLock::take(real));
    if (!stamp_of(real).id) {
        // Side files without their room would be taken for the new one's.
        for (const fs::path& side : {wal_of(real), journal_of(real)}) {
            if (stamp_of(side).id) HANJI_TRY(set_aside_as_foreign(side));
        }
        HANJI_TRY(create_empty_room(real, source_id));
        HANJI_TRY(lock->lock_file());
    }
    auto reader = RoomReader::open(real);
    if (!reader) return fail(allowing_for_copy(reader.error(), real));
    return std::make_unique<RoomFile>(std::move(real), std::move(lock), *std::move(reader));
}

Result<fs::path> replace_room_file(const fs::path& path, const fs::path& replacement) {
    HANJI_ASSIGN(const fs::path real, real_path(path));
    HANJI_ASSIGN(const auto lock, WriterLock::take(real));
    const bool exists = static_cast<bool>(stamp_of(real).id);
    adopt_ownership(replacement, exists ? real : real.parent_path());
    // The file goes first. If this is cut short, the WAL is never left beside the wrong one.
    const fs::path kept = unused_name(real.native() + ".replaced");
    for (const char* suffix : {"", "-wal", "-journal"}) {
        if (stamp_of(real.native() + suffix).id)
            HANJI_TRY(move_to_new_name(real.native() + suffix, kept.native() + suffix));
    }
    std::error_code error;
    fs::remove(shm_of(real), error);
    HANJI_TRY(move_to_new_name(replacement, real));
    return exists ? kept : fs::path();
}

Result<std::unique_ptr<Archive>> read_damaged_room_file(const fs::path& path) {
    HANJI_ASSIGN(const fs::path real, real_path(path));
    std::error_code error;
    auto reader = std::make_unique<RoomReader>(real);
    // This finds out what can be known of the room, such as its id, if the damage allows.
    std::ignore = reader->last_seq();
    if (examine_wal(real) == WalState::foreign) fs::remove(wal_of(real), error);
    HANJI_TRY(reader->pin([&] { return connect(real, Access::read_write, /*is_lenient=*/true); }));
    return reader;
}

Result<std::unique_ptr<Archive>> read_room_file(const fs::path& path) {
    return at_place(display_name(path), real_path(path).and_then(RoomReader::open));
}

}  // namespace hanji::server
