#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "common/log/entry.hpp"

namespace hanji::server {

/// The integers of SQLite and PostgreSQL are signed.
inline constexpr Seq highest_seq = std::numeric_limits<std::int64_t>::max();

/// As a bound in a query, where a greater one would be taken for a negative number.
constexpr Seq storable(Seq seq) {
    return std::min(seq, highest_seq);
}

}  // namespace hanji::server
