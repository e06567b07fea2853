#pragma once

#include <string>

#include "common/base/result.hpp"

namespace hanji::server::postgres {

/// Checks a libpq connection string or URI. No error quotes it, since it may hold a password. Once
/// it has passed, libpq's own messages do not hold one either.
Result<> check_connection_string(const std::string& text);

}  // namespace hanji::server::postgres
