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

}  // namespace hanji
