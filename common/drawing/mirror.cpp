#include "common/drawing/mirror.hpp"

#include "common/diagram/line_glyphs.hpp"

namespace hanji {
namespace {

// Each two are one another's mirror image.
constexpr std::u32string_view pairs_across =
    U"/\\()[]{}<>«»‹›≤≥⌐¬▌▐▏▕►◄▶◀←→↖↗↙↘╱╲▘▝▖▗▚▞▛▜▙▟◢◣◤◥╭╮╰╯";
constexpr std::u32string_view pairs_down = U"/\\▀▄▁▔▲▼↑↓↖↙↗↘╱╲▘▖▝▗▚▞▛▙▜▟◢◥◣◤╭╰╮╯_‾⌠⌡";

}  // namespace

Cell mirrored(const Cell& cell, Axis axis) {
    const Glyph& glyph = cell.glyph();
    if (glyph.is_wide()) {
        if (axis == Axis::down) return cell;
        return cell.is_left_half() ? cell.right_half() : cell.left_half();
    }
    const std::u32string_view pairs = axis == Axis::across ? pairs_across : pairs_down;
    if (const std::size_t index = pairs.find(glyph.first()); index != std::u32string_view::npos) {
        return Cell(glyph.with_first(pairs[index ^ 1]), cell.style());
    }
    Arms arms = arms_of(glyph).value_or(Arms{});
    const std::size_t arm = axis == Axis::across ? 1 : 0;
    if (arms[arm] == arms[arm + 2]) return cell;
    std::swap(arms[arm], arms[arm + 2]);
    return Cell(Glyph(glyph_with(arms)), cell.style());
}

Tile mirrored(const Tile& tile, Axis axis) {
    return tile.reversed(axis).transformed([&](const Cell& cell) { return mirrored(cell, axis); });
}

}  // namespace hanji
