#pragma once

#include <string>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// Glyphs of one style that one font is likely to set at an even pace.
struct TextRun {
    Rect cells;
    Style style;
    std::string text;
    int glyphs = 0;
};

/// Words in one row that only single blanks part. A reader can select and search for it as a whole.
using Phrase = std::vector<TextRun>;

/// All the glyphs that are left to a font, in reading order.
std::vector<Phrase> phrases_of(const Canvas& canvas);

}  // namespace hanji
