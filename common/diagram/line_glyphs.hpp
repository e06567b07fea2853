#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "common/canvas/glyph.hpp"

// Unicode's box-drawing characters, as arms that reach from the middle of a cell to its sides.
namespace hanji {

enum class LineStyle : std::uint8_t { single, doubled, round, heavy, ascii };
enum class Weight : std::uint8_t { none, single, heavy, doubled };

constexpr Weight weight_of(LineStyle style) {
    if (style == LineStyle::heavy) return Weight::heavy;
    return style == LineStyle::doubled ? Weight::doubled : Weight::single;
}

/// Up, right, down and left.
using Arms = std::array<Weight, 4>;

/// Nothing unless the glyph is a box-drawing character with arms.
std::optional<Arms> arms_of(const Glyph& glyph);

/// The character with these arms. Unicode lacks some mixes of weights; then it is the closest one
/// of the same shape, keeping first of all the weights that `preferred` also has.
char32_t glyph_with(const Arms& arms, const Arms& preferred = {});

/// The round form of a single corner. Any other character stays.
char32_t rounded(char32_t corner);

}  // namespace hanji
