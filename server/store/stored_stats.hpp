#pragma once

#include "server/store/store.hpp"

// The statistics that a room keeps in its state, so that blame need not read the whole log.
namespace hanji::server {

inline constexpr const char* stats_key = "stats";

void save_stats(const PackedStats& stats, Commit& commit);
/// From the value of that key. Nothing if it is damaged, or reaches beyond `last`. It tells the
/// AllocationWatch before it copies the value.
std::optional<PackedStats> load_stats(std::string_view value, Seq last);

}  // namespace hanji::server
