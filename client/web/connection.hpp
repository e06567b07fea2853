#pragma once

#include "client/guest/runtime.hpp"
#include "client/web/site.hpp"
#include "common/net/channel.hpp"

namespace hanji::web {

/// Serves one connection to its end. Call it on the socket's strand.
void serve(guest::Runtime& runtime, const Site& site, Socket socket);

}  // namespace hanji::web
