#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "common/log/archive.hpp"
#include "common/system/file_identity.hpp"
#include "server/sqlite/database.hpp"

namespace hanji::server {

/// Reads the room that a path names, whether or not it has a writer, and makes no file. It has a
/// connection of its own, so that it never waits for a commit, nor a commit for it.
class RoomReader : public Archive {
public:
    /// `path` must be a real_path().
    static Result<std::unique_ptr<RoomReader>> open(std::filesystem::path path);
    explicit RoomReader(std::filesystem::path path) : path_(std::move(path)) {}

    /// Closes its connection, and from then on uses the one that `connect` gives, whatever happens
    /// to the path. If that fails, it goes on as before.
    Result<> pin(const std::function<Result<Database>()>& connect);
    /// Runs `query` on a consistent state of the room. It may be run more than once.
    Result<> read(const std::function<Result<>(Database&)>& query);

    RoomInfo info() override;
    Result<Seq> last_seq() override;
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override;
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override;
    std::optional<PackedStats> stats_at(Seq seq) override;

private:
    struct Stamps {
        FileStamp file;
        FileStamp wal;
        FileId shm;
        FileId journal;

        friend bool operator==(const Stamps&, const Stamps&) = default;
    };

    Stamps stamps() const;
    /// Whether the files have changed in a way that the connection does not follow by itself.
    bool is_stale() const;
    Result<> reconnect();

    std::filesystem::path path_;
    std::mutex mutex_;
    std::optional<Database> database_;
    RoomInfo info_;
    /// From just before it connected.
    Stamps connected_to_;
    /// The connection shares SQLite's locks with any writer.
    bool has_locks_ = false;
    bool is_pinned_ = false;
};

}  // namespace hanji::server
