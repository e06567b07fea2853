#pragma once

#include "common/canvas/geometry.hpp"
#include "common/log/entry.hpp"
#include "server/sqlite/database.hpp"

// SQLite is slow to step through a million rows, and an index would add a page to every commit. So
// the footprints of many batches are now and then copied into one row, a pack.
namespace hanji::server {

constexpr std::size_t batches_per_pack = 1024;

Result<std::uint64_t> count_unpacked_batches(Database& database);

/// Makes one pack of the batches that are in none. Belongs in a transaction.
Result<> pack_footprints(Database& database);

/// Visits the last entry of each packed batch beyond `after` that may have changed `place`, until
/// `visit` returns false. Returns the entry up to which it has searched: the packs end there, or
/// the next one is damaged or missing.
Seq search_packs(Database& database, Seq after, Point place, const std::function<bool(Seq)>& visit);

}  // namespace hanji::server
