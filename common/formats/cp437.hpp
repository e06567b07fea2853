#pragma once

#include "common/canvas/glyph.hpp"
#include "common/formats/losses.hpp"
#include "common/text/code_page.hpp"

// Glyphs as the bytes of the IBM PC's character set, or of another code page.
namespace hanji {

/// Ends a DOS text file.
inline constexpr char end_of_file_byte = '\x1A';

/// Byte 0 is a space.
inline char32_t from_cp437(std::uint8_t byte) {
    return CodePage::cp437()[byte];
}

inline std::optional<std::uint8_t> to_cp437(char32_t code_point) {
    return CodePage::cp437().byte_of(code_point);
}

/// The byte for a glyph, or '?' and a loss.
std::uint8_t byte_in(const CodePage& page, const Glyph& glyph, Point place, Losses& losses);
/// As byte_in(), for a text file, where some bytes would act instead of showing.
std::uint8_t text_byte_in(const CodePage& page, const Glyph& glyph, Point place, Losses& losses);

}  // namespace hanji
