#pragma once

#include <string>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// A line for each row, without the blanks at its end. `spell(text, cell, place)` appends a glyph.
template <class Spell>
std::string plain_text(const Canvas& canvas, Spell spell) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            const Cell cell = canvas.shown({x, y});
            if (!cell.is_right_half()) spell(text, cell, Point{x, y});
        }
        while (text.ends_with(' ')) text.pop_back();
        text += '\n';
    }
    return text;
}

/// The glyphs in UTF-8.
inline std::string plain_text(const Canvas& canvas) {
    return plain_text(
        canvas, [](std::string& text, const Cell& cell, Point) { cell.glyph().append_to(text); });
}

}  // namespace hanji
