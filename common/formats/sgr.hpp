#pragma once

#include <string>

#include "common/canvas/canvas.hpp"
#include "common/formats/losses.hpp"
#include "common/text/escapes.hpp"

// Select Graphic Rendition: the escape sequence that sets colours and attributes.
namespace hanji {

/// The escape sequence that sets `style` on today's terminals, whatever was set before.
std::string sgr_sequence(const Style& style);

/// A sequence that leads from one style to another, and is shorter if they have much in common.
std::string sgr_change(const Style& from, const Style& to);

/// The cells of row `y` from `left` up to `right`. It starts and ends in the default style.
std::string styled_text(const Canvas& canvas, int y, int left, int right);

/// Where row `y` ends, without the spaces in default colours at its right.
int row_end(const Canvas& canvas, int y);

/// Changes `style` as the sequence says. A cell cannot be hidden, which is a loss at `place`.
void apply_sgr(const Escape& escape, Style& style, Point place, Losses& losses);

/// Notes a sequence that was not obeyed, if it could have changed the picture.
void note_ignored(const Escape& escape, Point place, Losses& losses);

}  // namespace hanji
