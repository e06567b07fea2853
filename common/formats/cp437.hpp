#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/canvas/glyph.hpp"
#include "common/formats/losses.hpp"

// The character set of the IBM PC, in which the control bytes have glyphs too.
namespace hanji {

/// Ends a DOS text file.
inline constexpr char end_of_file_byte = '\x1A';

/// Byte 0 is a space.
char32_t from_cp437(std::uint8_t byte);
std::optional<std::uint8_t> to_cp437(char32_t code_point);

/// The byte for a glyph, or '?' and a loss.
std::uint8_t cp437_of(const Glyph& glyph, Point place, Losses& losses);
/// As cp437_of(), for a text file, where some bytes would act instead of showing.
std::uint8_t cp437_text_of(const Glyph& glyph, Point place, Losses& losses);

/// Stand for bytes 0 and 32 where a picture's own font draws something for them.
inline constexpr char32_t visible_null = U'␀';
inline constexpr char32_t visible_space = U'␠';

}  // namespace hanji
