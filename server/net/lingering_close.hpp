#pragma once

#include <vector>

#include "common/net/channel.hpp"
#include "server/net/runtime.hpp"

namespace hanji::server {

/// Sends a connection its last packets and closes it, within a second or so. Closing at once could
/// reset the connection before the client has read why.
void close_after_sending(Runtime& runtime, Channel channel, const std::vector<Packet>& packets);

/// Tells a connection why it gets into no room.
void turn_away(Runtime& runtime, Channel channel, const Error& cause);

}  // namespace hanji::server
