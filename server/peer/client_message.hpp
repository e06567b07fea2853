#pragma once

#include <string_view>

#include "common/base/result.hpp"

namespace hanji::proto {
class ClientMessage;
}

namespace hanji::server {

/// Parses a packet that follows the Hello. An error means that the connection must end.
Result<> parse_client_message(std::string_view packet, bool only_reads,
                              proto::ClientMessage& message);

}  // namespace hanji::server
