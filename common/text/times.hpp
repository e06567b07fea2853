#pragma once

#include <string>

#include "common/base/time.hpp"

namespace hanji {

/// Such as 2026-03-01T09:30:00.250Z.
std::string iso_time(Time time);
/// Such as 2026-03-01 18:30:00, in the user's time zone.
std::string local_time(Time time);

}  // namespace hanji
