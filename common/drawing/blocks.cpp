#include "common/canvas/text_layout.hpp"
#include "common/drawing/tools.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::tools {
namespace {

/// Writes every cell of `block` at `to`; if it is transparent, all but its blanks.
Result<Diff> stamp(const Canvas& canvas, const Canvas& block, Point to, Opacity opacity) {
    HANJI_ASSIGN(const Rect target, clip(canvas, Rect::at(to, block.size())));
    Canvas stamped = canvas;
    stamped.copy(block, target - to, target.origin());
    DiffBuilder writes;
    for_each_point(tiles_of(target), [&](Point which) {
        const Tile& tile = stamped.tile(which);
        TileMask mask = TileMask::of(within_tile(target, which));
        if (opacity == Opacity::transparent) mask -= tile.equal_to(block.blank());
        writes.add(which, mask, tile);
    });
    return std::move(writes).finish();
}

Result<Canvas> block_of_text(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Size wanted, lay_out(command.text, [](Point, const Glyph&) {}));
    if (wanted.area() == 0) return fail("there is nothing to paste");
    HANJI_ASSIGN(const Size size, canvas_size(wanted.width, wanted.height));
    Canvas block(size, canvas.blank());
    HANJI_TRY(lay_out(command.text, [&](Point place, const Glyph& glyph) {
        block.put(place, Cell(glyph, command.pen));
    }));
    return block;
}

}  // namespace

Result<Diff> copy_or_move(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Rect source, clip(canvas, command.area()));
    // Move the destination by as much as clipping cut off the source, so that the remaining cells
    // land where they would have. The clamp prevents overflow, and is far outside any canvas.
    const auto landing = [](int to, int cut) {
        return static_cast<int>(std::min<std::int64_t>(std::int64_t{to} + cut, max_coordinate));
    };
    const Point cut = source.origin() - command.area().origin();
    const Point to{landing(command.point(4).x, cut.x), landing(command.point(4).y, cut.y)};
    HANJI_ASSIGN(Diff stamped,
                 stamp(canvas, canvas.cropped(source), to, command.choice<Opacity>(6)));
    if (command.verb == Verb::copy) return stamped;

    Canvas result = canvas;
    result.fill(source, canvas.blank());
    result.apply(stamped);
    return difference(canvas, result, source | Rect::at(to, source.size()));
}

Result<Diff> paste(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Canvas block,
                 command.block ? *command.block : block_of_text(canvas, command));
    return stamp(canvas, block, command.point(), command.choice<Opacity>(2));
}

Result<Diff> shift(const Canvas& canvas, const Command& command) {
    const Point start = command.point();
    HANJI_TRY(clip(canvas, Rect::at(start)));
    // Shift only as far as the next vertical line, so that editing a box's label keeps it whole.
    Rect text{start.x, start.y, start.x, start.y + 1};
    while (text.right < canvas.size().width &&
           arms_on(canvas, {text.right, start.y})[0] == Weight::none &&
           arms_on(canvas, {text.right, start.y})[2] == Weight::none) {
        ++text.right;
    }
    const int by = command.numbers[2];
    const Rect kept = text & (text - Point{by, 0});
    bool loses_text = by > text.width();
    for (int x = std::max(kept.right, text.left); x < text.right; ++x) {
        loses_text = loses_text || canvas.shown({x, start.y}) != canvas.blank();
    }
    if (loses_text) return fail("there is no room to push the text along");

    Canvas result = canvas;
    result.fill(text, canvas.blank());
    if (!kept.empty()) result.copy(canvas, kept, kept.origin() + Point{by, 0});
    return difference(canvas, result, text);
}

}  // namespace hanji::tools
