#include "common/drawing/brushwork.hpp"
#include "common/drawing/half_blocks.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> pixel(const Canvas& canvas, const Command& command) {
    const Rect pixels = widened(Rect::at(command.point()), command.brush.size);
    HANJI_ASSIGN(const Rect cells, clip(canvas, {pixels.left, pixels.top >> 1, pixels.right,
                                                 (pixels.bottom + 1) >> 1}));
    const bool erases = command.choice<bool>(2);
    const Pixel ink =
        erases ? Pixel::paper(command.pen.background) : Pixel::ink(command.pen.foreground);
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
    Canvas result = canvas;
    canvas.for_each_patch(area, [&](Rect patch, const Cell& cell) {
        const Style style{command.pen.foreground, command.pen.background, cell.style().attributes};
        if (!cell.glyph().is_wide()) return result.fill(patch, cell.restyled(style));
        // A wide glyph changes as a whole, even if only one half is in the area.
        for_each_point(patch, [&](Point place) {
            const Cell shown = canvas.shown(place);
            result.put(place - Point{shown.is_right_half() ? 1 : 0, 0}, Cell(shown.glyph(), style));
        });
    });
    return difference(canvas, result, {area.left - 1, area.top, area.right + 1, area.bottom});
}

}  // namespace hanji::tools
