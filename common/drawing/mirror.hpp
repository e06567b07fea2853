#pragma once

#include "common/canvas/cell.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji {

/// The cell's mirror image, where Unicode has one.
Cell mirrored(const Cell& cell, Axis axis);

}  // namespace hanji
