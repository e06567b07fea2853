#pragma once

#include "client/view/surface.hpp"

namespace hanji {

/// Fits a frame to a terminal that gives two columns to glyphs of ambiguous width, so that every
/// cell stays in its column. Lines and blocks become ASCII, and letters lose their accents. Any
/// other such glyph spreads over the blank after it, or if there is none becomes a question mark.
void fit_to_wide_ambiguous(Surface& frame);

}  // namespace hanji
