#pragma once

#include "common/formats/picture.hpp"

// Colours as the PC's text mode has them, for the formats that come from it.
namespace hanji {

inline constexpr int dos_black = 0;
inline constexpr int dos_grey = 7;
inline constexpr int dos_bright = 8;

/// Converts between the terminals' numbering of the 16 colours and the PC's, either way.
constexpr int swap_red_and_blue(int index) {
    return (index & 0b1010) | (index & 1) << 2 | (index >> 2 & 1);
}

/// The bright twin of one of the first eight colours. Any other stays.
constexpr Colour brightened(Colour colour) {
    const bool has_twin = colour.is_indexed() && colour.index() < dos_bright;
    return has_twin ? Colour::indexed(colour.index() + dos_bright) : colour;
}

/// Grey on black is the PC's default, and becomes the terminal's.
Style style_from_dos(Colour ink, Colour paper, bool blinks = false);
/// With iCE colours the top bit of `attribute` brightens the background; else it blinks.
Style style_of_attribute(std::uint8_t attribute, bool ice_colours);
/// The attribute of video memory for two of the 16 colours, numbered as terminals do.
constexpr std::uint8_t pack_attribute(int ink, int paper, bool blinks) {
    const int high = swap_red_and_blue(paper) | (blinks ? dos_bright : 0);
    return static_cast<std::uint8_t>(high << 4 | swap_red_and_blue(ink));
}
/// With a bright background in place of blinking.
Style in_ice_colours(Style style);

/// A style without defaults or attributes. Each colour is one of the 16, or exact.
struct DosStyle {
    Colour ink = Colour::indexed(dos_grey);
    Colour paper = Colour::indexed(dos_black);
    bool blinks = false;

    bool has_bright_paper() const { return paper.is_indexed() && paper.index() >= dos_bright; }
    friend bool operator==(const DosStyle&, const DosStyle&) = default;
};

/// Bold becomes bright, and reverse swaps the colours. An exact colour that the palette has becomes
/// its number.
DosStyle dos_style_of(const Style& style, const Palette& palette = vga_palette());
/// Notes the attributes that dos_style_of() drops.
void note_dropped_attributes(const Style& style, Point place, Losses& losses);
/// Whether some cell has a bright background, which rules out blinking in the whole picture.
bool needs_ice_colours(const Canvas& canvas, const Palette& palette = vga_palette());

/// How a colour of a DosStyle looks.
Rgb dos_rgb(Colour colour, const Palette& palette = vga_palette());
/// The closest of the first `count` colours, numbered as terminals do.
int nearest_in(const Palette& palette, Colour colour, int count = 16);

/// A colour from three bytes of six bits each, as the VGA card takes it.
Rgb from_six_bits(std::string_view bytes);
std::string to_six_bits(Rgb colour);
/// From 16 such colours in the PC's order. Nothing if they are the standard ones.
std::optional<Palette> palette_from_six_bits(std::string_view bytes);

}  // namespace hanji
