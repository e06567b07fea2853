#pragma once

#include "common/log/archive.hpp"

namespace hanji {

/// What would change on the canvas after entry `last`, had `name` done nothing after entry `after`:
/// neither drawn, nor undone or redone anybody's step. It reads the whole log.
Result<Diff> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last);

}  // namespace hanji
