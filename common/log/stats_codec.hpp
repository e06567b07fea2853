#pragma once

#include "common/log/edit_stats.hpp"

namespace hanji {

PackedStats pack(const EditStats& stats);
Result<EditStats> unpack(const PackedStats& packed);

/// Works the statistics out, for a store or a client.
Result<PackedStats> pack_stats_at(Archive& archive, Seq last);

}  // namespace hanji
