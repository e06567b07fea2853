#pragma once

#include "common/formats/picture.hpp"
#include "common/log/archive.hpp"

namespace hanji {

inline constexpr Seq max_time_lapse_frames = 200;

/// The recording of `area` up to entry `last` as a GIF, from evenly spaced entries.
Result<std::string> write_time_lapse(Archive& archive, Seq last, Rect area,
                                     const WriteSettings& settings, Losses& losses);

}  // namespace hanji
