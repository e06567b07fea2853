#include "common/formats/dos.hpp"

#include <ranges>

#include "common/formats/bytes.hpp"

namespace hanji {
namespace {

Colour dos_colour(Colour colour, int fallback, const Palette& palette) {
    if (colour.is_default()) return Colour::indexed(fallback);
    if (colour.is_indexed() && colour.index() < 16) return colour;
    const auto* same = std::ranges::find(palette, colour.rgb());
    return same != palette.end() ? Colour::indexed(static_cast<int>(same - palette.begin()))
                                 : Colour(colour.rgb());
}

}  // namespace

Style style_from_dos(Colour ink, Colour paper, bool blinks) {
    const Style style{ink == Colour::indexed(dos_grey) ? Colour() : ink,
                      paper == Colour::indexed(dos_black) ? Colour() : paper};
    return blinks ? style.with(Style::blink) : style;
}

Style style_of_attribute(std::uint8_t attribute, bool ice_colours) {
    const int paper = attribute >> 4;
    return style_from_dos(
        Colour::indexed(swap_red_and_blue(attribute & 15)),
        Colour::indexed(swap_red_and_blue(ice_colours ? paper : paper % dos_bright)),
        !ice_colours && paper >= dos_bright);
}

Style in_ice_colours(Style style) {
    if (!style.has(Style::blink)) return style;
    const Colour paper =
        style.background.is_default() ? Colour::indexed(dos_black) : style.background;
    return {style.foreground, brightened(paper),
            static_cast<std::uint8_t>(style.attributes & ~Style::blink)};
}

DosStyle dos_style_of(const Style& style, const Palette& palette) {
    DosStyle dos{dos_colour(style.foreground, dos_grey, palette),
                 dos_colour(style.background, dos_black, palette), style.has(Style::blink)};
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

bool needs_ice_colours(const Canvas& canvas, const Palette& palette) {
    bool needed = false;
    canvas.for_each_patch(canvas.bounds(), [&](Rect, const Cell& cell) {
        needed = needed || dos_style_of(cell.style(), palette).has_bright_paper();
    });
    return needed;
}

Rgb dos_rgb(Colour colour, const Palette& palette) {
    return colour.is_indexed() ? palette[colour.index()] : colour.rgb();
}

int nearest_in(const Palette& palette, Colour colour, int count) {
    if (colour.is_indexed() && colour.index() < count) return colour.index();
    const Rgb wanted = dos_rgb(colour, palette);
    return std::ranges::min(std::views::iota(0, count), {},
                            [&](int index) { return colour_distance(palette[index], wanted); });
}

Rgb from_six_bits(std::string_view bytes) {
    const auto widened = [&](std::size_t at) {
        const int six = byte_at(bytes, at) & 63;
        return static_cast<std::uint8_t>(six << 2 | six >> 4);
    };
    return {widened(0), widened(1), widened(2)};
}

std::string to_six_bits(Rgb colour) {
    std::string bytes;
    for (const int part : {colour.red, colour.green, colour.blue})
        bytes += static_cast<char>(part >> 2);
    return bytes;
}

std::optional<Palette> palette_from_six_bits(std::string_view bytes) {
    Palette palette;
    for (int number = 0; number < 16; ++number, bytes.remove_prefix(3))
        palette[swap_red_and_blue(number)] = from_six_bits(bytes);
    return palette != vga_palette() ? std::optional(palette) : std::nullopt;
}

}  // namespace hanji
