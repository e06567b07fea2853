#pragma once

#include <string>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// Glyphs of one style that are likely to be equally wide in the reader's font.
struct TextRun {
    Rect cells;
    Style style;
    std::string text;
    int glyphs = 0;
};

/// Words in one row with single blanks between. A reader can select and search for it as a whole.
using Phrase = std::vector<TextRun>;

/// All the glyphs that are left to a font, in reading order.
std::vector<Phrase> phrases_of(const Canvas& canvas);

}  // namespace hanji
