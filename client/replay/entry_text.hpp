#pragma once

#include <string>

#include "common/log/entry.hpp"
#include "common/text/times.hpp"

namespace hanji {

/// The entry's command as a script line, with a comment on its pen or the step that it switched.
std::string describe_command(const Entry& entry);

}  // namespace hanji
