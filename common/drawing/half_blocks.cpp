#include "common/drawing/half_blocks.hpp"

namespace hanji {

std::array<Pixel, 2> pixels_of(const Cell& cell) {
    const Pixel ink = Pixel::ink(cell.style().foreground);
    const Pixel paper = Pixel::paper(cell.style().background);
    const bool full = cell.glyph().is(U'█');
    return {full || cell.glyph().is(U'▀') ? ink : paper,
            full || cell.glyph().is(U'▄') ? ink : paper};
}

Cell cell_of_pixels(Pixel upper, Pixel lower) {
    if (upper == lower) return upper == Pixel{} ? Cell() : Cell(Glyph(U'█'), {upper.colour});
    if (upper == Pixel{} || lower.is_default_ink)
        return Cell(Glyph(U'▄'), {lower.colour, upper.colour});
    return Cell(Glyph(U'▀'), {upper.colour, lower.colour});
}

bool is_pixels(const Cell& cell) {
    constexpr int shows_more = Style::underline | Style::reverse | Style::strike;
    const Glyph& glyph = cell.glyph();
    return (cell.style().attributes & shows_more) == 0 &&
           (glyph.is(' ') || glyph.is(U'█') || glyph.is(U'▀') || glyph.is(U'▄'));
}

Cell with_pixel(const Cell& cell, int half, Pixel pixel, const Cell& blank) {
    auto pixels = pixels_of(cell);
    pixels.at(half) = pixel;
    const Cell changed = cell_of_pixels(pixels[0], pixels[1]);
    return changed == Cell() ? blank : changed;
}

}  // namespace hanji
