#pragma once

#include <functional>

#include "common/log/archive.hpp"

namespace hanji {

struct Salvaged {
    Seq entries = 0;
    /// A line for each stretch that is lost, and for each repair from a checkpoint.
    std::vector<std::string> remarks;
};

/// Gives `keep` the sound entries of a damaged log, as a log without gaps.
///
/// Those before the first damage stay as they are. Later ones are renumbered, and an undo among
/// them becomes a plain write, since its step may be lost. Where a sound checkpoint shows what lost
/// entries drew, an entry by "recover" draws that.
Result<Salvaged> salvage(Archive& archive, const std::function<Result<>(const Entry&)>& keep);

}  // namespace hanji
