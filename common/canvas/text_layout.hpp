#pragma once

#include <functional>
#include <string_view>

#include "common/base/result.hpp"
#include "common/canvas/geometry.hpp"
#include "common/canvas/glyph.hpp"

namespace hanji {

inline constexpr int tab_stop = 8;

/// Calls `visit` with each glyph of `text` and its place, counted from the text's top left, and
/// returns the size of the whole. A line end starts the next row, a tab is spaces up to the next
/// stop, and characters without width are skipped. Any other control character is an error.
Result<Size> lay_out(std::string_view text, const std::function<void(Point, const Glyph&)>& visit);

}  // namespace hanji
