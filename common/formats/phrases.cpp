#include "common/formats/phrases.hpp"

#include "common/canvas/find.hpp"
#include "common/raster/shapes.hpp"

namespace hanji {
namespace {

/// How wide a glyph is likely to be in the reader's fonts.
enum class Advance : std::uint8_t { narrow, wide, unknown };

Advance advance_of(const Glyph& glyph) {
    // A keycap, or a letter with a vowel sign, is not as wide as its first character suggests.
    if (glyph.is_wide() && !glyph.is_one_code_point()) return Advance::unknown;
    // Alphabets and punctuation come before U+2070, and symbols after it.
    if (glyph.first() < U'\u2070') return glyph.is_wide() ? Advance::wide : Advance::narrow;
    const bool is_emoji = glyph.first() < U'\u2E80' || glyph.first() >= U'\U0001F000';
    return glyph.is_wide() && !is_emoji ? Advance::wide : Advance::unknown;
}

bool is_text(const Canvas& canvas, Point place) {
    return canvas.bounds().contains(place) && !shape_of(canvas.shown(place).glyph());
}

/// The phrase that starts at `place`.
Phrase phrase_from(const Canvas& canvas, Point place) {
    const auto is_gap = [&](Point at) {
        return is_text(canvas, at + Point{1, 0}) &&
               (canvas.shown(at).glyph().is(' ') || canvas.shown(at).glyph().is(U'\u00A0'));
    };
    Phrase phrase;
    for (Advance advance = Advance::unknown; is_text(canvas, place) || is_gap(place);) {
        const Cell cell = canvas.shown(place);
        const Rect cells = Rect::at(place, {cell.glyph().width(), 1});
        const Advance before = std::exchange(advance, advance_of(cell.glyph()));
        const bool goes_on = advance == before && advance != Advance::unknown &&
                             (cell.glyph().is(' ') || cell.style() == phrase.back().style);
        if (!goes_on) phrase.push_back({cells, cell.style()});
        TextRun& run = phrase.back();
        run.cells = run.cells | cells;
        cell.glyph().append_to(run.text);
        ++run.glyphs;
        place.x = cells.right;
    }
    return phrase;
}

}  // namespace

std::vector<Phrase> phrases_of(const Canvas& canvas) {
    std::vector<Phrase> phrases;
    if (canvas.is_letter_canvas()) return phrases;
    for (int y = 0; y < canvas.size().height; ++y) {
        const Rect row = content_bounds(canvas, Rect::at({0, y}, {canvas.size().width, 1}));
        for (Point place = row.origin(); row.contains(place);) {
            if (!is_text(canvas, place)) {
                ++place.x;
                continue;
            }
            phrases.push_back(phrase_from(canvas, place));
            place.x = phrases.back().back().cells.right;
        }
    }
    return phrases;
}

}  // namespace hanji
