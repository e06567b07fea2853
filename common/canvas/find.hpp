#pragma once

#include <string_view>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

enum class LetterCase : std::uint8_t { exact, any };

/// The cells of each place where a row has the words, in reading order. Matches do not overlap.
std::vector<Rect> find_words(const Canvas& canvas, std::string_view words, LetterCase letter_case);

/// Neither the canvas's blank, nor a plain space on a layer that tells the two apart.
inline bool is_content(const Cell& cell, const Canvas& canvas) {
    return cell != canvas.blank() && !(canvas.blank().is_empty() && cell == Cell());
}

/// The smallest rectangle within `area` that holds its content.
Rect content_bounds(const Canvas& canvas, Rect area);

/// Whether `area` has any content. Empty space takes next to no time.
bool has_content(const Canvas& canvas, Rect area);

}  // namespace hanji
