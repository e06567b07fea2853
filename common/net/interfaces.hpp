#pragma once

#include "common/wire/address.hpp"

// Who can reach a listener of this machine, and by which address.
namespace hanji {

/// Whether only this machine could connect to a listener there.
Result<bool> is_loopback(const Endpoint& endpoint);

/// Where others are most likely to reach a listener there. That differs if it has every interface.
Endpoint from_outside(const Endpoint& listening);
/// Where this machine reaches it.
Endpoint from_inside(const Endpoint& listening);

}  // namespace hanji
