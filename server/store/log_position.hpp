#pragma once

#include "common/log/archive.hpp"

namespace hanji::server {

/// The place in the log just after entry `last`, which must be 0 or the end of a batch.
Result<Position> position_after(Archive& archive, Seq last);

}  // namespace hanji::server
