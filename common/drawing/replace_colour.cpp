#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> replace_colour(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Colour old, Colour::parse(command.text));
    HANJI_ASSIGN(const Rect area,
                 clip(canvas, command.numbers.empty() ? canvas.bounds() : command.area()));
    const Brush::Paints paints = command.brush.paints;
    const bool only_background = paints == Brush::Paints::background;
    // The default foreground and the default background are two colours.
    const bool in_background =
        only_background || (paints == Brush::Paints::all && !old.is_default());
    const Colour fresh = only_background ? command.pen.background : command.pen.foreground;

    const auto replaced = [&](const Cell& cell) {
        if (cell.is_empty()) return cell;
        Style style = cell.style();
        if (!only_background && style.foreground == old) style.foreground = fresh;
        if (in_background && style.background == old) style.background = fresh;
        return cell.restyled(style);
    };
    DiffBuilder writes;
    for_each_point(tiles_of(area), [&](Point which) {
        const Tile& tile = canvas.tile(which);
        const TileMask changed =
            tile.matching([&](const Cell& cell) { return replaced(cell) != cell; });
        writes.add(which, changed & TileMask::of(within_tile(area, which)),
                   tile.transformed(replaced));
    });
    return std::move(writes).finish();
}

}  // namespace hanji::tools
