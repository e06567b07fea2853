#include "common/drawing/brushwork.hpp"
#include "common/drawing/half_blocks.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> pixel(const Canvas& canvas, const Command& command) {
    const Rect pixels = widened(Rect::at(command.point()), command.brush.size);
    HANJI_ASSIGN(const Rect cells, clip(canvas, {pixels.left, pixels.top >> 1, pixels.right,
                                                 (pixels.bottom + 1) >> 1}));
    const Pixel ink = Pixel::of_pen(command.pen, /*erases=*/command.choice<bool>(2));
    Diff diff;
    for_each_point(cells, [&](Point place) {
        Cell cell = canvas.shown(place);
        for (const int half : {0, 1}) {
            if (pixels.contains(Point{place.x, 2 * place.y + half}))
                cell = with_pixel(cell, half, ink, canvas.blank());
        }
        diff.put(place, cell);
    });
    return diff;
}

Result<Diff> shade(const Canvas& canvas, const Command& command) {
    constexpr std::u32string_view shades = U" ░▒▓█";
    HANJI_ASSIGN(const Rect area,
                 clip(canvas, widened(Rect::at(command.point()), command.brush.size)));
    const bool lighter = command.choice<bool>(2);
    Diff diff;
    for_each_point(area, [&](Point place) {
        const Cell cell = canvas.shown(place);
        const std::size_t found = shades.find(cell.glyph().first());
        const std::size_t level = found == std::u32string_view::npos ? 0 : found;
        if (lighter && level == 0) return;
        const Cell shaded =
            lighter ? Cell(Glyph(shades[level - 1]), cell.style())
                    : Cell(Glyph(shades[std::min(level + 1, shades.size() - 1)]), command.pen);
        diff.put(place, shaded == Cell() ? canvas.blank() : shaded);
    });
    return diff;
}

Result<Diff> recolour(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Rect area, clip(canvas, command.area()));
    const auto style_for = [&](const Cell& cell) {
        return Style{command.pen.foreground, command.pen.background, cell.style().attributes};
    };
    const auto recoloured = [&](const Cell& cell) { return cell.restyled(style_for(cell)); };
    const auto is_wide = [](const Cell& cell) { return cell.glyph().is_wide(); };
    Canvas result = canvas;
    for_each_point(tiles_of(area), [&](Point which) {
        const Tile& tile = canvas.tile(which);
        const TileMask inside = TileMask::of(within_tile(area, which));
        const TileMask wide = inside & tile.matching(is_wide);
        result.apply(Stencil{which, inside - wide, tile.transformed(recoloured)});
        // A wide glyph changes as a whole, even if only one half is in the area.
        wide.for_each([&](Point at) {
            const Point place = tile_origin(which) + at;
            const Cell shown = canvas.shown(place);
            result.put(place - Point{shown.is_right_half() ? 1 : 0, 0},
                       Cell(shown.glyph(), style_for(tile.at(at))));
        });
    });
    return difference(canvas, result, {area.left - 1, area.top, area.right + 1, area.bottom});
}

}  // namespace hanji::tools
