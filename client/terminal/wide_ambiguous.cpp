#include "client/terminal/wide_ambiguous.hpp"

#include "common/formats/ascii.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

Cell stand_in_at(const Surface& frame, Point place) {
    const Cell& cell = frame.at(place);
    const Glyph& glyph = cell.glyph();
    Style style = cell.style();
    if (glyph.is(U'█')) {
        style.attributes ^= Style::reverse;
        return Cell(Glyph(), style);
    }
    if (const auto ascii = ascii_stand_in(glyph)) return Cell(Glyph(*ascii), style);
    if (const char32_t base = base_letter(glyph.first()); base <= '~')
        return Cell(Glyph(base), style);
    const Point next = place + Point{1, 0};
    const bool can_spread = frame.bounds().contains(next) && frame.at(next).glyph().is(' ');
    const Glyph unknown('?');
    return Cell(
        can_spread ? Glyph::from_stored(glyph.text(), /*wide=*/true).value_or(unknown) : unknown,
        style);
}

}  // namespace

void fit_to_wide_ambiguous(Surface& frame) {
    for_each_point(frame.bounds(), [&](Point place) {
        const Glyph& glyph = frame.at(place).glyph();
        if (glyph.first() > '~' && !glyph.is_wide() && has_ambiguous_width(glyph.first()))
            frame.put(place, stand_in_at(frame, place));
    });
}

}  // namespace hanji
