#pragma once

#include <filesystem>
#include <memory>

#include "common/system/file_identity.hpp"
#include "server/sqlite/wal_mark.hpp"

namespace hanji::server {

/// Fails as `unavailable`, with the cause, unless the path still has the file that was `expected`.
Result<> check_unchanged(const std::filesystem::path& path, const FileStamp& expected);

/// The connection that writes to a room's file. A commit succeeds only if it is in the file that
/// the path names, and the WAL is folded only into the file that it was written for.
class RoomWriter {
public:
    /// `path` must be a real_path(), and the caller must hold its WriterLock. A foreign WAL is
    /// moved aside.
    static Result<std::unique_ptr<RoomWriter>> open(std::filesystem::path path);
    RoomWriter(std::filesystem::path path, Database database, bool has_wal)
        : path_(std::move(path)), database_(std::move(database)), has_wal_(has_wal) {}
    RoomWriter(const RoomWriter&) = delete;
    RoomWriter& operator=(const RoomWriter&) = delete;
    /// Leaves one whole file, if it can.
    ~RoomWriter();

    /// Runs `body` in a transaction. It fails as Store::append() does.
    Result<> commit(const std::function<Result<>(Database&)>& body);
    Result<> check_in_place();
    /// Folds the WAL into the file, which makes a plain copy of that whole.
    void fold();
    bool is_wal_nearly_full() const;
    /// Folds the WAL, or lengthens it.
    void make_room_in_wal();

private:
    Result<> set_mark(bool is_open);
    /// Returns whether the file now has all that the WAL has.
    bool copy_wal_to_file();
    Result<> mark_as_open();
    bool has_own_wal();
    bool is_fold_due() const;
    void lengthen_wal();

    std::filesystem::path path_;
    Database database_;
    /// On a network, a rollback journal takes the WAL's place.
    bool has_wal_;
    /// As this writer has left them.
    FileStamp file_;
    FileStamp wal_;
    int wal_frames_ = 0;
    /// How many commits there have been since the last large one.
    std::size_t small_commits_ = 0;
    bool can_lengthen_wal_ = has_wal_;

    WalMark mark_;
    /// The file by itself has `mark_`, so the next may take a new value.
    bool is_mark_folded_ = false;
    bool has_marked_as_open_ = false;
};

}  // namespace hanji::server
