#pragma once

#include <filesystem>
#include <functional>

#include "common/wire/address.hpp"

namespace hanji {

/// Reads an address or an invite, or with @FILE one that is in a file. An address without
/// an invite uses HANJI_INVITE, if that is for the same host and port. An empty text stands
/// for HANJI_INVITE itself.
Result<Address> find_address(std::string_view text);

/// The content of a file that only this user may read. If it is missing, `make` gives it.
Result<std::string> read_or_make_secret(const std::filesystem::path& file,
                                        const std::function<Result<std::string>()>& make);

/// What proves this user to the server with that fingerprint, and to no other. It comes from a
/// secret in the user's data folder, which is made when it is first needed.
Result<std::string> identity_for(const std::string& fingerprint);

}  // namespace hanji
