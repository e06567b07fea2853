#pragma once

#include "common/raster/pieces.hpp"

namespace hanji::tracing {

/// The cells that are drawn as lines, with their arms. Punctuation is among them only where it
/// hangs together with something that can be nothing but a line.
Result<Pieces> line_art(const Canvas& canvas);

}  // namespace hanji::tracing
