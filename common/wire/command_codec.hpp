#pragma once

#include "common/base/result.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

namespace proto {
class Command;
}

void encode(const Command& command, proto::Command& message);

/// Does not check that the arguments suit the verb.
Result<> decode(const proto::Command& message, Command& command);

}  // namespace hanji
