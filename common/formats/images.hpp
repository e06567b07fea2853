#pragma once

#include "common/formats/picture.hpp"
#include "common/raster/renderer.hpp"

// What the formats that are made of pixels share.
namespace hanji {

/// The renderer notes missing glyphs in `losses`, which must outlive it.
Renderer::Options render_options(Theme theme, const WriteSettings& settings, Losses& losses);

Result<Image> image_of(const Picture& picture, const WriteSettings& settings, Losses& losses);

/// Records that blinking is lost, for formats without animation.
void note_lost_blinking(const Canvas& canvas, Losses& losses);

}  // namespace hanji
