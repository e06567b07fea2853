#pragma once

#include <string>

#include "common/log/entry.hpp"
#include "common/text/times.hpp"

namespace hanji {

/// What the room's rules say of the entry, such as who has won. It is usually empty.
std::string remark_of_rules(const Entry& entry);

/// The entry's command as a script line, with a comment on its pen or the step that it switched.
std::string describe_command(const Entry& entry);

}  // namespace hanji
