#pragma once

#include "client/guest/runtime.hpp"
#include "client/ssh/keys.hpp"
#include "common/net/channel.hpp"

namespace hanji::ssh {

/// Serves one connection to its end. Call it on the socket's strand.
void serve(guest::Runtime& runtime, Keys& keys, Socket socket);

}  // namespace hanji::ssh
