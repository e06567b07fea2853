#pragma once

#include "common/log/archive.hpp"

namespace hanji {

struct Verified {
    Seq entries = 0;
    std::size_t checkpoints = 0;
};

/// Applies the whole log and compares the canvas with every checkpoint. The error names the first
/// entry that is damaged or disagrees.
Result<Verified> verify(Archive& archive);

}  // namespace hanji
