#include "common/formats/pixels.hpp"

#include <array>

namespace hanji {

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
