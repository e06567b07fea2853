#include "client/net/remote_archive.hpp"

#include "common/wire/cell_codec.hpp"
#include "proto/wire.pb.h"

namespace hanji {

Result<Seq> RemoteArchive::last_seq() {
    proto::Request request;
    request.mutable_sync();
    HANJI_ASSIGN(const auto reply, ask_(request));
    return reply->seq();
}

Result<std::vector<SealedBatch>> RemoteArchive::batches(Seq after, std::optional<Point> touching) {
    proto::Request request;
    request.mutable_batches()->set_after(after);
    if (touching) encode(*touching, *request.mutable_batches()->mutable_touching());
    HANJI_ASSIGN(const auto reply, ask_(request));
    std::vector<SealedBatch> page;
    for (proto::SealedBatch& batch : *reply->mutable_batches()) page.push_back(take_batch(batch));
    return page;
}

Result<std::optional<Checkpoint>> RemoteArchive::checkpoint_at(Seq seq) {
    proto::Request request;
    request.mutable_checkpoint()->set_seq(seq);
    HANJI_ASSIGN(const auto reply, ask_(request));
    if (!reply->has_checkpoint()) return std::nullopt;
    return take_checkpoint(*reply->mutable_checkpoint());
}

std::optional<PackedStats> RemoteArchive::stats_at(Seq seq) {
    proto::Request request;
    request.mutable_stats()->set_seq(seq);
    const auto reply = ask_(request);
    // The server may be too old, or short of memory. Any other trouble comes again with the log.
    if (!reply || !(*reply)->has_stats()) return std::nullopt;
    proto::PackedStats& packed = *(*reply)->mutable_stats();
    return PackedStats{packed.seq(), std::move(*packed.mutable_stats())};
}

}  // namespace hanji
