#pragma once

#include "common/canvas/canvas.hpp"
#include "common/lettering/figlet_font.hpp"

namespace hanji {

inline constexpr std::int64_t max_lettering_cells = 65'536;
inline constexpr std::size_t max_lettering_bytes = 4096;

/// The words in large letters, spaced as FIGlet spaces them, on empty cells. A line end starts
/// another row of letters. Fails if the font lacks a character.
Result<Canvas> letter(const FigletFont& font, std::string_view words, const Style& style);

}  // namespace hanji
