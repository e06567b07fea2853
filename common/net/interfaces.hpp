#pragma once

#include "common/wire/address.hpp"

// Who can reach a listener of this machine, and by which address.
namespace hanji {

/// Whether only this machine could connect to a listener there.
Result<bool> is_loopback(const Endpoint& endpoint);

/// Where other machines are most likely to reach a listener. For a wildcard address such as
/// 0.0.0.0, that is the first running IPv4 interface other than loopback.
Endpoint from_outside(const Endpoint& listening);
/// Where this machine reaches a listener. For a wildcard address, that is loopback.
Endpoint from_inside(const Endpoint& listening);

}  // namespace hanji
