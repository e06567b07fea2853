#pragma once

#include "common/base/result.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

namespace proto {
class Command;
}

void encode(const Command& command, proto::Command& message);

/// Exact for a command with a block, which takes a while, and a guess otherwise.
std::size_t encoded_size(const Command& command);

/// Does not check that the arguments suit the verb.
Result<> decode(const proto::Command& message, Command& command);

}  // namespace hanji
