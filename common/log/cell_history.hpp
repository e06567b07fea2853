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

/// Whether a cell that has been moved has the past of where it came from, or that of its place.
enum class Whereabouts : std::uint8_t { followed, in_place };

/// The changes of one cell up to entry `last`, oldest first. Setting the room up does not count,
/// nor does a write that leaves the cell as it was. It reads only the batches that come near the
/// cell, and follows it back through up to 1,000 places of its plane.
Result<std::vector<CellChange>> cell_history(Archive& archive, PlaneId plane, Point place, Seq last,
                                             Whereabouts whereabouts = Whereabouts::followed);

}  // namespace hanji
