#include "common/canvas/palette.hpp"

namespace hanji {
namespace {

Look default_look(Theme theme) {
    if (theme == Theme::light) return {.ink = {}, .paper = Rgb::from_hex(0xFFFFFF)};
    return {.ink = theme == Theme::vga ? vga_colour(7) : Colour::indexed(7).rgb(), .paper = {}};
}

Rgb resolve(Colour colour, Rgb fallback, Theme theme) {
    const bool is_vga = theme == Theme::vga && colour.is_indexed() && colour.index() < 16;
    return is_vga ? vga_colour(colour.index()) : colour.rgb(fallback);
}

}  // namespace

Rgb vga_colour(int index) {
    constexpr std::array<std::uint32_t, 16> colours = {
        0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA,
        0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF};
    return Rgb::from_hex(colours[index]);
}

Look look_of(const Style& style, Theme theme) {
    const Look plain = default_look(theme);
    Look look{resolve(style.foreground, plain.ink, theme),
              resolve(style.background, plain.paper, theme)};
    if (style.has(Style::reverse)) std::swap(look.ink, look.paper);
    if (style.has(Style::dim)) look.ink = blend(look.ink, look.paper, 160);
    return look;
}

Rgb blend(Rgb ink, Rgb paper, int opacity) {
    const auto mix = [&](int over, int under) {
        return static_cast<std::uint8_t>((over * opacity + under * (255 - opacity) + 127) / 255);
    };
    return {mix(ink.red, paper.red), mix(ink.green, paper.green), mix(ink.blue, paper.blue)};
}

Rgb letter_colour(const Glyph& glyph) {
    // Named after a colour where the letter suggests one: cyan, magenta, navy, pink, teal, violet.
    constexpr std::array<std::uint32_t, 26> capitals = {
        0xFFBF00, 0x0000FF, 0x00FFFF, 0x404040, 0x50C878, 0x228B22, 0x00FF00, 0xDF73FF, 0x4B0082,
        0x00A86B, 0x000000, 0xB57EDC, 0xFF00FF, 0x000080, 0xFFFFFF, 0xFFC0CB, 0x51484F, 0xFF0000,
        0xA0A0A0, 0x008080, 0x635147, 0x8F00FF, 0xF5DEB3, 0x738678, 0xFFFF00, 0x0014A8};
    const char32_t code = glyph.first();
    if (code >= 'A' && code <= 'Z') return Rgb::from_hex(capitals[code - 'A']);
    // An odd factor gives every code point a different colour.
    return Rgb::from_hex(code * 0x9E3779U);
}

}  // namespace hanji
