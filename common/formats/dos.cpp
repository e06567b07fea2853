#include "common/formats/dos.hpp"

#include <ranges>

#include "common/formats/cp437.hpp"

namespace hanji {
namespace {

Colour dos_colour(Colour colour, int fallback) {
    if (colour.is_default()) return Colour::indexed(fallback);
    if (colour.is_indexed() && colour.index() < 16) return colour;
    const Rgb exact = colour.rgb();
    for (int index = 0; index < 16; ++index) {
        if (vga_colour(index) == exact) return Colour::indexed(index);
    }
    return Colour(exact);
}

std::uint8_t attribute_of(const Cell& cell, Point place, const DosPalette& palette,
                          bool ice_colours, Losses& losses) {
    const DosStyle style = dos_style_of(cell.style());
    note_dropped_attributes(cell.style(), place, losses);
    const int ink = nearest_in(palette, style.ink);
    const int paper = nearest_in(palette, style.paper, ice_colours ? 16 : dos_bright);
    if (dos_rgb(palette[paper]) != dos_rgb(style.paper) ||
        (dos_rgb(palette[ink]) != dos_rgb(style.ink) && !cell.glyph().is(' '))) {
        losses.add("colours that the palette of 16 lacks become the nearest in it", place);
    }
    if (style.blinks && ice_colours) losses.add("blinking is left out", place);
    const int blink = style.blinks && !ice_colours ? dos_bright : 0;
    return static_cast<std::uint8_t>((paper | blink) << 4 | ink);
}

}  // namespace

Style style_from_dos(Colour ink, Colour paper, bool blinks) {
    const Style style{ink == Colour::indexed(dos_grey) ? Colour() : ink,
                      paper == Colour::indexed(dos_black) ? Colour() : paper};
    return blinks ? style.with(Style::blink) : style;
}

DosPalette standard_dos_palette() {
    DosPalette palette;
    for (int index = 0; index < 16; ++index)
        palette[index] = Colour::indexed(swap_red_and_blue(index));
    return palette;
}

Style style_of_attribute(std::uint8_t attribute, const DosPalette& palette, bool ice_colours) {
    const int paper = attribute >> 4;
    return style_from_dos(palette[attribute & 15],
                          palette[ice_colours ? paper : paper % dos_bright],
                          !ice_colours && paper >= dos_bright);
}

DosStyle dos_style_of(const Style& style) {
    DosStyle dos{dos_colour(style.foreground, dos_grey), dos_colour(style.background, dos_black),
                 style.has(Style::blink)};
    if (style.has(Style::bold) && !style.foreground.is_rgb()) dos.ink = brightened(dos.ink);
    if (style.has(Style::reverse)) std::swap(dos.ink, dos.paper);
    return dos;
}

void note_dropped_attributes(const Style& style, Point place, Losses& losses) {
    if ((style.attributes & (Style::dim | Style::italic | Style::underline | Style::strike)) != 0)
        losses.add("dim, italic, underline and strike are left out", place);
    if (style.has(Style::bold) && style.foreground.code() > Colour::indexed(15).code())
        losses.add("bold is left out where a colour has no bright twin", place);
}

bool needs_ice_colours(const Canvas& canvas) {
    bool needed = false;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        needed = needed || dos_style_of(cell.style()).has_bright_paper();
    });
    return needed;
}

Rgb dos_rgb(Colour colour) {
    return colour.is_indexed() ? vga_colour(colour.index()) : colour.rgb();
}

int nearest_in(const DosPalette& palette, Colour colour, int count) {
    const auto* same = std::find(palette.begin(), palette.begin() + count, colour);
    if (same != palette.begin() + count) return static_cast<int>(same - palette.begin());
    return std::ranges::min(std::views::iota(0, count), {}, [&](int index) {
        return colour_distance(dos_rgb(palette[index]), dos_rgb(colour));
    });
}

std::string video_memory(const Canvas& canvas, const DosPalette& palette, bool ice_colours,
                         Losses& losses) {
    std::string memory;
    for_each_point(canvas.bounds(), [&](Point place) {
        const Cell cell = canvas.shown(place);
        memory +=
            static_cast<char>(cell.is_right_half() ? '?' : cp437_of(cell.glyph(), place, losses));
        memory += static_cast<char>(attribute_of(cell, place, palette, ice_colours, losses));
    });
    return memory;
}

Sauce sauce_for(const Picture& picture, Sauce::Data data, std::uint8_t file_type) {
    Sauce sauce = picture.sauce.value_or(Sauce{});
    sauce.data = data;
    sauce.file_type = file_type;
    const Size size = data == Sauce::Data::binary_text ? Size{} : picture.canvas.size();
    sauce.columns = size.width;
    sauce.rows = size.height;
    return sauce;
}

}  // namespace hanji
