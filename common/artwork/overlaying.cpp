#include "common/artwork/overlaying.hpp"

#include "common/drawing/half_blocks.hpp"

namespace hanji {
namespace {

bool shows_colour_beneath(const Cell& cell) {
    return cell.style().background.is_default() && !cell.style().has(Style::reverse) &&
           !cell.glyph().is(U'█');
}

bool has_colour(const Cell& cell) {
    return pixels_of(cell) != std::array<Pixel, 2>{};
}

Cell on_colour_of(const Cell& lower, const Cell& upper) {
    const auto beneath = pixels_of(lower);
    if (upper.style().attributes == 0 && (upper.glyph().is(U'▀') || upper.glyph().is(U'▄'))) {
        const std::size_t open = upper.glyph().is(U'▀') ? 1 : 0;
        auto pixels = pixels_of(upper);
        pixels[open] = beneath[open];
        return pixels[open] == Pixel{} ? upper : cell_of_pixels(pixels[0], pixels[1]);
    }
    Style style = upper.style();
    style.background = beneath[0] == beneath[1] ? beneath[0].colour : lower.style().background;
    return upper.restyled(style);
}

Colour in_palette(Colour colour, const Palette& palette, int default_index) {
    const int index = colour.is_default() ? default_index : colour.index();
    if (colour.is_rgb() || index >= std::ssize(palette) || palette[index] == vga_colour(index))
        return colour;
    return Colour(palette[index]);
}

}  // namespace

void lay_over(const Tile& upper, const Cell& blank, const TileMask& mask, Tile& lower) {
    const TileMask written = mask - upper.equal_to(blank);
    if (written.empty()) return;
    const TileMask blended =
        written & lower.matching(has_colour) & upper.matching(shows_colour_beneath);
    lower.copy(written - blended, upper);
    blended.for_each(
        [&](Point at) { lower.fill(Rect::at(at), on_colour_of(lower.at(at), upper.at(at))); });
}

void lay_over(const Canvas& upper, Canvas& lower) {
    for_each_point(lower.tiles(), [&](Point which) {
        Stencil both{which, lower.cells_of(which), lower.tile(which)};
        lay_over(upper.tile(which), upper.blank(), both.mask, both.cells);
        lower.apply(both);
    });
}

Colour in_palette(Colour colour, const Palette& palette) {
    return colour.is_default() ? colour : in_palette(colour, palette, 0);
}

Cell in_palette(const Cell& cell, const Palette& palette) {
    constexpr int grey = 7;
    constexpr int bright = 8;
    Style style = cell.style();
    if (style.has(Style::bold) && !style.foreground.is_rgb()) {
        const int index = style.foreground.is_default() ? grey : style.foreground.index();
        if (index < bright) style.foreground = Colour::indexed(index + bright);
    }
    return cell.restyled({in_palette(style.foreground, palette, grey),
                          in_palette(style.background, palette, 0), style.attributes});
}

Canvas with_blank(const Canvas& canvas, const Cell& blank) {
    if (canvas.blank() == blank) return canvas;
    Canvas result =
        canvas.transformed([&](const Cell& cell) { return cell == canvas.blank() ? blank : cell; });
    result.apply(Diff{.blank = blank});
    return result;
}

bool is_blank(const Canvas& canvas) {
    return canvas == Canvas(canvas.size(), canvas.blank());
}

}  // namespace hanji
