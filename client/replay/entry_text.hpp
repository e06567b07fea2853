#pragma once

#include <string>

#include "common/log/entry.hpp"

namespace hanji {

/// The entry's command as a script line, with a comment on its pen or the step that it switched.
std::string describe_command(const Entry& entry);

/// Such as 2026-03-01T09:30:00.250Z.
std::string iso_time(Time time);
/// Such as 2026-03-01 18:30:00, in the user's time zone.
std::string local_time(Time time);

}  // namespace hanji
