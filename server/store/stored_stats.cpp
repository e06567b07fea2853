#include "server/store/stored_stats.hpp"

#include "common/base/allocation_watch.hpp"
#include "proto/stats.pb.h"

namespace hanji::server {

void save_stats(const PackedStats& stats, Commit& commit) {
    proto::PackedStats stored;
    stored.set_seq(stats.seq);
    stored.set_stats(stats.bytes);
    commit.state[stats_key] = stored.SerializeAsString();
}

std::optional<PackedStats> load_stats(std::string_view value, Seq last) {
    AllocationWatch::announce(value.size());
    proto::PackedStats stored;
    if (!parse_message(value, stored) || stored.seq() == 0 || stored.seq() > last)
        return std::nullopt;
    return PackedStats{stored.seq(), std::move(*stored.mutable_stats())};
}

}  // namespace hanji::server
