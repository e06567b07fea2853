#pragma once

#include "client/embed/rooms.hpp"
#include "client/gateway/gateway.hpp"
#include "common/usage/usage.hpp"

// The gateway of `--share`, in front of the editor's own server.
namespace hanji::cli {

/// --ssh or --web without a value gives an endpoint with an empty host, to be filled in later.
void add_sharing_by_gateway(Usage& usage, GatewaySettings& settings);

/// Null if the settings ask for none.
Result<std::unique_ptr<Gateway>> start_shared_gateway(GatewaySettings settings,
                                                      const Sharing& sharing,
                                                      const JoinedRoom& room);

}  // namespace hanji::cli
