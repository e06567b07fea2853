#pragma once

#include <string>

#include "common/artwork/artwork.hpp"
#include "common/log/archive.hpp"

namespace hanji {

/// The largest part of a canvas that a cast shows.
inline constexpr Size max_cast_size{1000, 500};

/// The recording of `area`, up to entry `last`, as asciicast v2.
Result<std::string> write_cast(Archive& archive, Seq last, Rect area);

/// The frames of `area` as asciicast v2, each for its duration.
std::string write_cast(const Artwork& artwork, Rect area);

}  // namespace hanji
