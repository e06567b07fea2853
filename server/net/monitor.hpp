#pragma once

#include "common/net/channel.hpp"
#include "server/net/runtime.hpp"

namespace hanji::server {

/// Answers one HTTP request for /metrics or /healthz, and closes the socket.
void answer_monitor(Runtime& runtime, Socket socket);

}  // namespace hanji::server
