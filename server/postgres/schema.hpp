#pragma once

#include "server/postgres/connection.hpp"

// docs/storage.md describes the tables.
namespace hanji::server::postgres {

inline constexpr std::uint64_t schema_version = 1;

/// Makes the schema `hanji` if the database lacks it, and fails if it is of a newer version.
/// Several nodes may do this at once. After an error, the connection is of no more use.
Result<> prepare_schema(Connection& connection);

}  // namespace hanji::server::postgres
