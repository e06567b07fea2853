#pragma once

#include "common/formats/picture.hpp"
#include "common/raster/figure.hpp"
#include "common/raster/renderer.hpp"

// What the formats of images share.
namespace hanji {

/// The renderer notes missing glyphs in `losses`, which must outlive it.
Renderer::Options render_options(const Properties& properties, const WriteSettings& settings,
                                 Losses& losses);

/// The picture with its lines traced, if the settings ask for that.
Result<Figure> figure_of(const Picture& picture, const WriteSettings& settings);

/// With `Rgba` for a pixel, the default background is transparent.
template <class Pixel = Rgb>
Result<Raster<Pixel>> image_of(const Picture& picture, const WriteSettings& settings,
                               Losses& losses);

/// Records that blinking is lost, for formats without animation.
void note_lost_blinking(const Canvas& canvas, Rect shown, Losses& losses);

}  // namespace hanji
