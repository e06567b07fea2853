#pragma once

#include "common/canvas/cell.hpp"

namespace hanji {

/// The colour that a cell of a letter canvas stands for. Every ASCII character has its own.
Rgb letter_colour(const Glyph& glyph);

}  // namespace hanji
