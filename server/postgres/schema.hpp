#pragma once

#include "server/postgres/connection.hpp"

// docs/storage.md describes the tables.
namespace hanji::server::postgres {

/// Makes the schema `hanji` if the database lacks it, and fails if it is of a newer version.
/// Several nodes may do this at once. After an error, the connection is of no more use.
Result<> prepare_schema(Connection& connection);

}  // namespace hanji::server::postgres
