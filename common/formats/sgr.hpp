#pragma once

#include <string>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// The escape sequence that sets `style` on today's terminals, whatever was set before.
std::string sgr_sequence(const Style& style);

/// The cells of row `y` from `left` up to `right`. It starts and ends in the default style.
std::string styled_text(const Canvas& canvas, int y, int left, int right);

}  // namespace hanji
