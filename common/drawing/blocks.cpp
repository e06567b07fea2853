#include "common/canvas/find.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/drawing/tools.hpp"
#include "common/drawing/wiring.hpp"

namespace hanji::tools {
namespace {

/// Writes every cell that `block` takes from `source`; if it is transparent, all but the blanks.
Result<Diff> stamp(const Canvas& canvas, const Canvas& source, const Carry& block,
                   Opacity opacity) {
    HANJI_ASSIGN(const Rect target, clip(canvas, block.landing()));
    Canvas stamped = canvas;
    apply_carry(block, source, stamped);
    DiffBuilder writes;
    for_each_point(tiles_of(target), [&](Point which) {
        const Tile& tile = stamped.tile(which);
        TileMask mask = TileMask::of(within_tile(target, which));
        if (opacity == Opacity::transparent) mask -= tile.equal_to(source.blank());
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

/// The part of the block that is on the canvas, and where that goes.
Result<Carry> block_of(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Rect source, clip(canvas, command.area()));
    // Move the destination by as much as clipping cut off the source, so that the remaining cells
    // land where they would have. The clamp prevents overflow, and is far outside any canvas.
    const auto landing = [](int to, int cut) {
        return static_cast<int>(std::min<std::int64_t>(std::int64_t{to} + cut, max_coordinate));
    };
    const Point cut = source.origin() - command.area().origin();
    return Carry{source, {landing(command.point(4).x, cut.x), landing(command.point(4).y, cut.y)}};
}

/// The parts of a transparent block that land. Those blanks that leave something to show through
/// are not among them, unless that makes too many.
std::vector<Carry> landed_parts(const Canvas& canvas, const Canvas& result, const Carry& whole) {
    const Rect landing = whole.landing();
    Canvas opaque = result;
    apply_carry(whole, canvas, opaque);
    Region showing_through;
    difference(opaque, result, landing).add_to(showing_through);
    if (showing_through.empty()) return {whole};

    Region landed;
    add_to_region(landed, landing);
    for (const auto& [tile, mask] : showing_through) landed[tile] -= mask;
    std::vector<Carry> parts;
    for_each_rect(landed, [&](Rect part) {
        if (parts.size() <= Stage::max_carries)
            parts.push_back({whole.inverse().image(part), part.origin()});
    });
    return parts.size() > Stage::max_carries ? std::vector{whole} : parts;
}

/// Within `unlike`, the result may differ from what the carries make of the canvas.
Edit block_edit(const Canvas& canvas, const Canvas& result, std::vector<Carry> carries, Rect source,
                Rect unlike = {}) {
    Rect area = source;
    for (const Carry& carry : carries) area = area | carry.landing();
    Diff diff = difference(canvas, result, area);
    Stage stage = make_stage(canvas, result, std::move(carries), unlike, source);
    if (stage.carries.empty()) return {std::move(diff)};
    return make_edit(std::move(diff), std::move(stage));
}

}  // namespace

Result<Diff> copy(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Carry block, block_of(canvas, command));
    return stamp(canvas, canvas, block, command.choice<Opacity>(6));
}

Result<Edit> move(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Carry block, block_of(canvas, command));
    HANJI_ASSIGN(const Rect landing, clip(canvas, block.landing()));
    const Carry landed{block.inverse().image(landing), landing.origin()};
    Canvas result = canvas;
    result.fill(block.from, canvas.blank());
    if (command.choice<Opacity>(6) == Opacity::opaque) {
        apply_carry(landed, canvas, result);
        return block_edit(canvas, result, {landed}, block.from);
    }
    HANJI_ASSIGN(const Diff stamped, copy(canvas, command));
    result.apply(stamped);
    return block_edit(canvas, result, landed_parts(canvas, result, landed), block.from, landing);
}

Result<Edit> flip(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Rect area, clip(canvas, command.area()));
    const Carry carry{area, area.origin(), command.choice<Axis>(4)};
    Canvas result = canvas;
    apply_carry(carry, canvas, result);
    return block_edit(canvas, result, {carry}, area);
}

Result<Diff> paste(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Canvas block,
                 command.block ? *command.block : block_of_text(canvas, command));
    return stamp(canvas, block, {block.bounds(), command.point()}, command.choice<Opacity>(2));
}

Result<Edit> shift(const Canvas& canvas, const Command& command) {
    const Point start = command.point();
    HANJI_TRY(clip(canvas, Rect::at(start)));
    // Shift only as far as the next vertical line, so that editing a box's label keeps it whole.
    Rect text{start.x, start.y, start.x, start.y + 1};
    while (text.right < canvas.size().width &&
           !has_axis(arms_on(canvas, {text.right, start.y}), diagram::Way::up)) {
        ++text.right;
    }
    const int by = command.numbers[2];
    const Rect kept = text & (text - Point{by, 0});
    bool loses_text = by > text.width();
    for (int x = std::max(kept.right, text.left); x < text.right; ++x) {
        loses_text = loses_text || is_content(canvas.shown({x, start.y}), canvas);
    }
    if (loses_text) return fail("there is no room to push the text along");

    Canvas result = canvas;
    result.fill(text, canvas.blank());
    const Carry carry{kept, kept.origin() + Point{by, 0}};
    apply_carry(carry, canvas, result);
    return block_edit(canvas, result, {carry}, text);
}

}  // namespace hanji::tools
