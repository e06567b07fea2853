#include "common/formats/durdraw_colours.hpp"

namespace hanji {
namespace {

/// The old numbers up to 16, as the PC's.
constexpr std::array<int, 17> old_16 = {0, 7, 3, 5, 1, 6, 2, 4, 0, 15, 11, 13, 9, 14, 10, 12, 8};
constexpr std::array<int, 17> old_256 = {0, 7, 3, 5, 1, 6, 2, 4, 0, 12, 10, 14, 9, 13, 11, 15, 8};

/// As a background, 8 has always been a second black. This grey of the 256 takes its place.
constexpr int second_black = 8;
constexpr int dark_grey = 240;

int ink_of(int code, const DurdrawColours& colours) {
    if (code < 0) return dos_grey;
    if (colours.is_old && code <= 16) return (colours.has_high_inks ? old_256 : old_16)[code];
    return colours.has_256 ? code : std::clamp(code - 1, 0, 15);
}

int paper_of(int code, const DurdrawColours& colours) {
    if (code < 0 || code == second_black || (colours.is_old && colours.has_256)) return dos_black;
    if (colours.is_old) return old_16[code % dos_bright];
    return colours.has_256 ? code : code % dos_bright;
}

Colour colour_of(int number) {
    return Colour::indexed(number < 16 ? swap_red_and_blue(number) : number);
}

int number_of(Colour colour, Point place, Losses& losses) {
    if (colour.is_indexed()) return swap_red_and_blue(colour.index());
    const int index = colour.nearest_index(256);
    if (Colour::indexed(index).rgb() != colour.rgb())
        losses.add("true colours become the nearest of 256", place);
    return index;
}

}  // namespace

Style DurdrawColours::style_of(Pair pair) const {
    return style_from_dos(colour_of(ink_of(pair[0], *this)), colour_of(paper_of(pair[1], *this)));
}

DurdrawColours::Pair DurdrawColours::pair_of(const Style& style, Point place,
                                             Losses& losses) const {
    const DosStyle dos = dos_style_of(style);
    note_dropped_attributes(style, place, losses);
    if (dos.blinks) losses.add("blinking is left out", place);
    const int ink = number_of(dos.ink, place, losses);
    const int paper = number_of(dos.paper, place, losses);
    if (!has_256) {
        if (dos.has_bright_paper())
            losses.add("Durdraw has no bright backgrounds, so they become dark", place);
        return {ink + 1, paper % dos_bright};
    }
    if (paper != dos_black)
        losses.add("Durdraw shows no backgrounds in a picture of 256 colours", place);
    return {ink, paper == second_black ? dark_grey : paper};
}

bool fits_16_colours(const Canvas& canvas) {
    bool fits = true;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        const DosStyle style = dos_style_of(cell.style());
        fits = fits && style.ink.is_indexed() && style.paper.is_indexed();
    });
    return fits;
}

}  // namespace hanji
