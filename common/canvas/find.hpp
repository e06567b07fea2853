#pragma once

#include <string_view>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

enum class LetterCase : std::uint8_t { exact, any };

/// The cells of each place where a row has the words, in reading order. Matches do not overlap.
std::vector<Rect> find_words(const Canvas& canvas, std::string_view words, LetterCase letter_case);

/// The smallest rectangle within `area` that holds its cells which are not blank.
Rect content_bounds(const Canvas& canvas, Rect area);

/// Whether `area` has any such cell. Empty space takes next to no time.
bool has_content(const Canvas& canvas, Rect area);

}  // namespace hanji
