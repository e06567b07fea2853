#pragma once

#include <optional>

#include "common/canvas/glyph.hpp"

namespace hanji {

/// The ASCII character that looks most like a line, a block or a mark of punctuation.
std::optional<char> ascii_stand_in(const Glyph& glyph);

}  // namespace hanji
