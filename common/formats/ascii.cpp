#include "common/formats/ascii.hpp"

#include "common/diagram/line_glyphs.hpp"
#include "common/raster/shapes.hpp"

namespace hanji {

std::optional<char> ascii_stand_in(const Glyph& glyph) {
    if (const auto arms = arms_of(glyph)) {
        const auto [up, right, down, left] = *arms;
        if (up == Weight::none && down == Weight::none) return left == Weight::doubled ? '=' : '-';
        return left == Weight::none && right == Weight::none ? '|' : '+';
    }
    constexpr std::u32string_view fancy = U"►▶→◄◀←▲↑▼↓╱╲╳░▒▓▀▄·•●○‘’“”–—\u00A0…↔↕■♦◇▷◁△▽";
    constexpr std::string_view plain = ">>><<<^^vv/\\X.:%\"_.**o''\"\"-- .-|#*+><^v";
    static_assert(fancy.size() == plain.size());
    const std::size_t index = fancy.find(glyph.first());
    if (index != std::u32string_view::npos) return plain[index];
    if (is_block_element(glyph.first())) return '#';
    return std::nullopt;
}

}  // namespace hanji
