#pragma once

#include "common/canvas/palette.hpp"
#include "common/raster/figure.hpp"
#include "common/raster/image.hpp"

namespace hanji {

/// Paints the figure's strokes, solids and dots, with smooth edges, on an image of its cells.
/// A pixel is `Rgb` or `Rgba`.
template <class Pixel>
void paint(const Figure& figure, Theme theme, int scale, Raster<Pixel>& image);

}  // namespace hanji
