#pragma once

#include <vector>

#include "common/log/archive.hpp"

namespace hanji {

struct CellChange {
    Seq seq = 0;
    Time time;
    std::string author;
    Cell cell;
};

/// The changes of one cell up to entry `last`, oldest first. Setting the room up is none, and nor
/// is a write that leaves the cell as it was. It reads only the batches that come near the cell.
Result<std::vector<CellChange>> cell_history(Archive& archive, Point place, Seq last);

}  // namespace hanji
