#pragma once

#include <vector>

#include "common/canvas/cell.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji {

/// Narrow cells in any places, each of which is an edit of its own.
struct DotRun {
    struct Item {
        Point place;
        /// A place in the palette.
        std::uint32_t value = 0;
    };

    /// In the order of their first use.
    std::vector<Cell> palette;
    std::vector<Item> dots;
};

}  // namespace hanji
