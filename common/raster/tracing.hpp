#pragma once

#include "common/raster/figure.hpp"

namespace hanji {

/// Takes the lines, corners, heads and dots out of the canvas, in ASCII and in Unicode, and gives
/// them as geometry. Punctuation in prose and code stays in its cells. Fails if they are too many.
Result<Figure> trace(const Canvas& canvas);

}  // namespace hanji
