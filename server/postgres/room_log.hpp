#pragma once

#include "common/log/archive.hpp"
#include "server/postgres/pool.hpp"

namespace hanji::server::postgres {

/// A value of the table `state` begins with its checksum.
std::string with_checksum(std::string_view key, std::string_view value);
/// The rest of such a value. Nothing if it is damaged.
std::optional<std::string_view> without_checksum(std::string_view key, std::string_view stored);

/// Reads a room's log from the database. Once the room has been removed, last_seq() fails as
/// `missing`.
class RoomLog : public Archive {
public:
    RoomLog(Pool& pool, RoomInfo info) : pool_(pool), info_(std::move(info)) {}

    RoomInfo info() override { return info_; }
    Result<Seq> last_seq() override;
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override {
        return batches_up_to(std::numeric_limits<Seq>::max(), after, touching);
    }
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override;
    std::optional<PackedStats> stats_at(Seq seq) override;

    /// As if the log ended at `last`.
    Result<std::vector<SealedBatch>> batches_up_to(Seq last, Seq after,
                                                   std::optional<Point> touching);

private:
    Pool& pool_;
    RoomInfo info_;
};

}  // namespace hanji::server::postgres
