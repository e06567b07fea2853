#pragma once

#include <functional>
#include <memory>

#include "common/log/archive.hpp"

namespace hanji {

namespace proto {
class Reply;
class Request;
}  // namespace proto

/// Reads a room's log by asking its server.
class RemoteArchive : public Archive {
public:
    /// Gives the reply, or the error that it holds.
    using Ask = std::function<Result<std::shared_ptr<proto::Reply>>(const proto::Request&)>;

    RemoteArchive(Ask ask, std::function<RoomInfo()> info)
        : ask_(std::move(ask)), info_(std::move(info)) {}

    RoomInfo info() override { return info_(); }
    /// Its reply follows every entry up to the SEQ that it gives.
    Result<Seq> last_seq() override;
    Result<std::vector<SealedBatch>> batches(Seq after, std::optional<Point> touching) override;
    Result<std::optional<Checkpoint>> checkpoint_at(Seq seq) override;
    /// The server works them out, up to exactly `seq`.
    std::optional<PackedStats> stats_at(Seq seq) override;

private:
    Ask ask_;
    std::function<RoomInfo()> info_;
};

}  // namespace hanji
