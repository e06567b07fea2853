#pragma once

#include "common/wire/address.hpp"

namespace hanji {

/// Reads an address or an invite, or with @FILE one that stands in a file. An address without an
/// invite takes that of HANJI_INVITE, if that leads to the same host and port. An empty text means
/// HANJI_INVITE.
Result<Address> find_address(std::string_view text);

/// What proves this user to the server with that fingerprint, and to no other. It comes from a
/// secret in the user's data folder, which is made when it is first needed.
Result<std::string> identity_for(const std::string& fingerprint);

}  // namespace hanji
