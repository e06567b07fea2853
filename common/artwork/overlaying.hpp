#pragma once

#include "common/artwork/properties.hpp"
#include "common/canvas/canvas.hpp"

// How one layer's cells lie on another's.
namespace hanji {

/// Lays the cells of `mask` on `lower`, but for those that equal `blank`. A cell without a
/// background takes the colour that is there, so a half block leaves its other half as it is.
void lay_over(const Tile& upper, const Cell& blank, const TileMask& mask, Tile& lower);
/// The same for two canvases of one size.
void lay_over(const Canvas& upper, Canvas& lower);

/// The cell in the exact colours that the palette gives it. The default colours count as its grey
/// and black. Colours that the palette has as VGA does stay as they are.
Cell in_palette(const Cell& cell, const Palette& palette);
Colour in_palette(Colour colour, const Palette& palette);

/// The canvas with `blank` in place of its own, in every cell that has that.
Canvas with_blank(const Canvas& canvas, const Cell& blank);
bool is_blank(const Canvas& canvas);

}  // namespace hanji
