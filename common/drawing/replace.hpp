#pragma once

#include "common/canvas/canvas.hpp"

namespace hanji {

/// The writes of a step that turns `canvas` into `wanted`, whatever their sizes.
Diff replace_canvas(const Canvas& canvas, const Canvas& wanted);

}  // namespace hanji
