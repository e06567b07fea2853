#include "server/sqlite/room_writer.hpp"

#include <array>

#include <fcntl.h>
#include <unistd.h>

#include "common/system/environment.hpp"
#include "server/sqlite/schema.hpp"

namespace hanji::server {
namespace {

namespace fs = std::filesystem;

/// SQLite's own default.
constexpr int most_wal_frames = 1000;
constexpr std::int64_t frame_bytes = 4096 + 24;
constexpr int small_commit_frames = 6;

Result<> clear_side_files(const fs::path& path) {
    HANJI_ASSIGN(const WalState state, examine_wal(path));
    if (state == WalState::foreign) HANJI_TRY(set_aside_as_foreign(wal_of(path)));
    // The first release's readers may have left these, in a mode that keeps every writer out.
    const auto is_unwritable = [](const fs::path& file) {
        return ::access(file.c_str(), W_OK) != 0;
    };
    std::error_code error;
    if (stamp_of(wal_of(path)).size == 0 && is_unwritable(wal_of(path)))
        fs::remove(wal_of(path), error);
    if (!stamp_of(wal_of(path)).id || is_unwritable(shm_of(path))) fs::remove(shm_of(path), error);
    return {};
}

}  // namespace

Result<> check_unchanged(const fs::path& path, const FileStamp& expected) {
    const FileStamp found = stamp_of(path);
    if (found == expected) return {};
    return fail(ErrorKind::unavailable, "the room's file has been {}",
                !found.id                 ? "removed"
                : found.id != expected.id ? "replaced"
                                          : "changed by another program");
}

Result<std::unique_ptr<RoomWriter>> RoomWriter::open(fs::path path) {
    // SQLite would open it for reading instead, and leave side files that cannot be written.
    if (::access(path.c_str(), W_OK) != 0)
        return fail(ErrorKind::storage, "cannot write to the file: {}", system_error_text());
    HANJI_TRY(clear_side_files(path));
    HANJI_ASSIGN(Database database, connect(path, Access::read_write));
    // A WAL's index is shared memory, which two machines do not share.
    const bool has_wal = !is_on_network(path.parent_path());
    HANJI_TRY(database.execute(has_wal
                                   ? "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL"
                                   : "PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE"));
    HANJI_ASSIGN(const WalMark mark, read_mark(database));

    auto writer = std::make_unique<RoomWriter>(std::move(path), std::move(database), has_wal);
    writer->mark_ = mark;
    writer->file_ = stamp_of(writer->path_);
    writer->wal_ = stamp_of(wal_of(writer->path_));
    writer->database_.count_wal_frames_in(writer->wal_frames_);
    return writer;
}

RoomWriter::~RoomWriter() {
    const FileStamp file = stamp_of(path_);
    const FileStamp wal = stamp_of(wal_of(path_));
    // A file that was renamed or removed is still this writer's own, and gets its last edits. One
    // that was written over is not, and nor is a WAL that was cut short.
    if (has_wal_ &&
        ((file.id == file_.id && file != file_) || (wal.id == wal_.id && wal.size < wal_.size)))
        return;
    if (mark_.is_open && !set_mark(/*is_open=*/false)) return;
    if (!copy_wal_to_file() || !has_own_wal()) return;
    database_.set_folds_on_close(true);
    // SQLite leaves the side files of a file that has moved.
    std::error_code error;
    if (file.id != file_.id) {
        for (const fs::path& side : {wal_of(path_), shm_of(path_)}) fs::remove(side, error);
    }
}

bool RoomWriter::has_own_wal() {
    const FileStamp wal = timeless_stamp_of(wal_of(path_));
    if (wal.id != wal_.id || wal.size < wal_.size) return false;
    wal_ = wal;
    return true;
}

Result<> RoomWriter::check_in_place() {
    // Without a WAL every commit changes the file, and a network's file times arrive late.
    if (!has_wal_)
        return stamp_of(path_).id == file_.id ? Result<>() : check_unchanged(path_, file_);
    HANJI_TRY(check_unchanged(path_, file_));
    if (has_own_wal()) return {};
    return fail(ErrorKind::unavailable, "the room's -wal file has been removed or replaced");
}

Result<> RoomWriter::set_mark(bool is_open) {
    const WalMark next = is_mark_folded_ ? WalMark{random_id(), mark_.value, is_open}
                                         : WalMark{mark_.value, mark_.previous, is_open};
    HANJI_TRY(database_.transaction([&] {
        return add_optional_tables(database_).and_then([&] { return write_mark(database_, next); });
    }));
    mark_ = next;
    is_mark_folded_ = false;
    return {};
}

bool RoomWriter::copy_wal_to_file() {
    bool is_whole = false;
    // If this fails, the WAL still has everything.
    std::ignore =
        database_.run("PRAGMA wal_checkpoint(PASSIVE)", {}, [&](const Database::Row& row) {
            is_whole = row.number(0) == 0 && row.number(1) == row.number(2);
            return false;
        });
    if (const FileStamp file = stamp_of(path_); file.id == file_.id) file_ = file;
    is_mark_folded_ = is_mark_folded_ || is_whole;
    return is_whole;
}

bool RoomWriter::is_fold_due() const {
    return wal_frames_ >= most_wal_frames;
}

// A sync takes longer if the file has grown, since its size and its blocks must be recorded too.
// SQLite stops reading a WAL at the first frame that is not sound, so it overlooks the zeros.
void RoomWriter::lengthen_wal() {
    // So little that the next edit hardly waits for it.
    static constexpr std::array<char, 32 * frame_bytes> zeros{};
    can_lengthen_wal_ = false;
    if (!has_own_wal()) return;
    // SQLite's locks are on other files, so closing this one drops none.
    const Descriptor wal(::open(wal_of(path_).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (stamp_of(wal).id != wal_.id) return;
    can_lengthen_wal_ =
        write_all(wal.get(), {zeros.data(), zeros.size()}) && ::fdatasync(wal.get()) == 0;
    // The disk may be nearly full, and commits need it more.
    if (!can_lengthen_wal_) std::ignore = ::ftruncate(wal.get(), wal_.size);
}

bool RoomWriter::is_wal_nearly_full() const {
    // A room that is only touched is not worth the writing, and a large commit gains nothing.
    constexpr std::size_t least_commits = 16;
    return is_fold_due() || (can_lengthen_wal_ && small_commits_ >= least_commits &&
                             wal_.size < (wal_frames_ + small_commit_frames) * frame_bytes);
}

void RoomWriter::make_room_in_wal() {
    if (is_fold_due()) return fold();
    lengthen_wal();
}

void RoomWriter::fold() {
    // SQLite now starts the WAL afresh, so that needs a new mark.
    if (has_wal_ && has_marked_as_open_ && check_in_place() && copy_wal_to_file())
        has_marked_as_open_ = set_mark(/*is_open=*/true).has_value();
}

/// Before the first edit, the file itself must say that it needs its WAL.
Result<> RoomWriter::mark_as_open() {
    copy_wal_to_file();
    HANJI_TRY(set_mark(/*is_open=*/has_wal_));
    if (copy_wal_to_file() && has_wal_) HANJI_TRY(set_mark(/*is_open=*/true));
    has_marked_as_open_ = true;
    return {};
}

Result<> RoomWriter::commit(const std::function<Result<>(Database&)>& body) {
    if (is_fold_due()) fold();
    HANJI_TRY(check_in_place());
    if (!has_marked_as_open_) HANJI_TRY(mark_as_open());
    const int frames_before = wal_frames_;
    auto result = database_.transaction([&] { return body(database_); });
    HANJI_TRY(check_in_place());
    // The next transaction is written over the failed one. Until then, a crash would bring it back.
    if (!result && database_.may_have_landed() && !set_mark(mark_.is_open))
        return fail(ErrorKind::unavailable, "the disk does not confirm writes: {}",
                    result.error().message);
    small_commits_ =
        wal_frames_ - frames_before <= 2 * small_commit_frames ? small_commits_ + 1 : 0;
    return result;
}

}  // namespace hanji::server
