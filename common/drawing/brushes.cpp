#include "common/drawing/half_blocks.hpp"
#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> pixel(const Canvas& canvas, const Command& command) {
    const Point place{command.point().x, command.point().y >> 1};
    HANJI_TRY(clip(canvas, Rect::at(place)));
    auto pixels = pixels_of(canvas.shown(place));
    const bool erases = command.choice<bool>(2);
    pixels[command.point().y % 2] =
        erases ? Pixel::paper(command.pen.background) : Pixel::ink(command.pen.foreground);
    return Diff{.fills = {{Rect::at(place), cell_of_pixels(pixels[0], pixels[1])}}};
}

Result<Diff> shade(const Canvas& canvas, const Command& command) {
    constexpr std::u32string_view shades = U" ░▒▓█";
    HANJI_TRY(clip(canvas, Rect::at(command.point())));
    const Cell cell = canvas.shown(command.point());
    const std::size_t found = shades.find(cell.glyph().first());
    const std::size_t level = found == std::u32string_view::npos ? 0 : found;
    const bool lighter = command.choice<bool>(2);
    if (lighter && level == 0) return Diff{};
    const Cell shaded =
        lighter ? Cell(Glyph(shades[level - 1]), cell.style())
                : Cell(Glyph(shades[std::min(level + 1, shades.size() - 1)]), command.pen);
    return Diff{.fills = {{Rect::at(command.point()), shaded}}};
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
