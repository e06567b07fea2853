#pragma once

#include <span>
#include <string_view>

namespace hanji {

struct NamedFont {
    /// As SAUCE names it.
    std::string_view name;
    /// As in a BitmapFont of 256 glyphs.
    std::string_view rows;
};

/// The fonts that Hanji can draw. The first is the PC's usual one. The build takes them from
/// libansilove, in .cmake/embed_fonts.cpp.
std::span<const NamedFont> named_fonts();

}  // namespace hanji
