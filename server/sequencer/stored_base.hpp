#pragma once

#include "server/history/writes.hpp"
#include "server/store/store.hpp"

namespace hanji::server {

void save_base(const Base& base, Commit& commit);

/// A room that has stored none has the base of a new room.
Result<Base> load_base(const StoredState& state);

}  // namespace hanji::server
