#pragma once

#include "common/canvas/tile.hpp"

namespace hanji {

/// The cell's mirror image, where Unicode has one.
Cell mirrored(const Cell& cell, Axis axis);
/// Its cells are in the reverse order, too.
Tile mirrored(const Tile& tile, Axis axis);

}  // namespace hanji
