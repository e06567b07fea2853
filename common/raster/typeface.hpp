#pragma once

#include "common/artwork/properties.hpp"
#include "common/canvas/geometry.hpp"
#include "common/text/code_page.hpp"

// The bitmap fonts of classic art, and the code pages that go with them.
namespace hanji {

/// The fonts that Hanji can draw, as SAUCE names them. The first is the PC's usual one.
std::vector<std::string> font_names();
/// In any letter case. No name is the PC's usual font. Nothing if Hanji lacks it.
std::optional<BitmapFont> font_named(std::string_view name);
/// Empty if it is none of those.
std::string_view name_of(const BitmapFont& font);

/// The code page that the font's name says, or else CP437. Where the font draws something for byte
/// 0 or 32, that byte is no space.
CodePage code_page_of(const Properties& properties);

/// How the glyphs of classic art become pixels.
struct Typeface {
    BitmapFont font;
    CodePage page;
    /// 8, or 9 with the VGA card's gap between letters.
    int width = 8;

    /// Whether bright ink takes its glyphs from a second set of 256.
    bool has_second_set() const {
        return std::ssize(font.rows) > std::ptrdiff_t{256} * font.height;
    }
    bool is_inked(std::uint8_t byte, bool is_bright, Point pixel) const;
};

/// Nothing unless it is classic art. A font that Hanji lacks gives way to the most similar one.
std::optional<Typeface> typeface_of(const Properties& properties);

}  // namespace hanji
