#include "common/drawing/brushwork.hpp"

#include "common/drawing/mirror.hpp"
#include "common/drawing/painter.hpp"

namespace hanji {
namespace {

using Paints = Brush::Paints;

/// How a command gets its mirror image.
enum class Image : std::uint8_t {
    none,
    copied,   ///< Its writes do not depend on the cells beneath, so they are mirrored.
    redrawn,  ///< It is run at the mirrored place, on the canvas as it was.
    joined,   ///< As redrawn, but on the other images, since it may share cells with them.
};

struct BrushUse {
    Image image = Image::none;
    bool has_size = false;
    bool has_paints = false;
};

BrushUse use_of(const Command& command) {
    switch (command.verb) {
        case Verb::put:
        case Verb::stroke:
        case Verb::outline: return {Image::copied, true, true};
        case Verb::ellipse: return {Image::copied, !command.choice<bool>(4), true};
        case Verb::row:
        case Verb::col:
        case Verb::rect:
        case Verb::text:
        case Verb::erase:
        case Verb::copy:
        case Verb::paste: return {Image::copied, false, true};
        case Verb::fill:
        case Verb::recolour: return {Image::redrawn, false, true};
        case Verb::shade: return {Image::redrawn, true, false};
        case Verb::box:
        case Verb::line:
        case Verb::arrow: return {Image::joined, false, true};
        case Verb::pixel: return {Image::joined, true, false};
        case Verb::pour: return {Image::joined, false, false};
        case Verb::replace_colour: return {Image::none, false, true};
        default: return {};
    }
}

Brush part_for(const Command& command, Brush brush) {
    const BrushUse use = use_of(command);
    if (!use.has_size) brush.size = 1;
    if (!use.has_paints) brush.paints = Paints::all;
    if (use.image == Image::none) brush.mirror = Brush::Mirror::off;
    return brush;
}

/// A mirror in the middle of a canvas, or two at right angles.
struct Reflection {
    Size canvas;
    bool across = false;
    bool down = false;

    Rect of(Rect area, int rows_per_cell = 1) const {
        const int rows = canvas.height * rows_per_cell;
        if (across)
            area = {canvas.width - area.right, area.top, canvas.width - area.left, area.bottom};
        if (down) area = {area.left, rows - area.bottom, area.right, rows - area.top};
        return area;
    }

    Cell of(Cell cell) const {
        if (across) cell = mirrored(cell, Axis::across);
        return down ? mirrored(cell, Axis::down) : cell;
    }

    /// For a command whose numbers begin with one point, or with two.
    Result<Command> of(Command command) const {
        const std::size_t end = command.numbers.size() < 4 ? 2 : 4;
        const Point corner = widened(Rect::at({}), command.brush.size).origin();
        for (std::size_t first = 0; first < end; first += 2) {
            const Rect covered = widened(Rect::at(command.point(first)), command.brush.size);
            const Point place = of(covered, counts_pixels(command.verb) ? 2 : 1).origin() - corner;
            command.numbers[first] = place.x;
            command.numbers[first + 1] = place.y;
        }
        if (command.verb != Verb::fill) return command;
        HANJI_ASSIGN(const Cell ink, ink_of(command));
        command.text = of(ink).glyph().text();
        return command;
    }
};

/// Calls `visit(Rect, Cell)` for the writes of a diff, in their order.
template <class Visit>
void for_each_write(const Diff& diff, Visit visit) {
    for (const Fill& fill : diff.fills) visit(fill.area, fill.cell);
    for (const Stencil& stencil : diff.stencils) {
        const Point origin = tile_origin(stencil.tile);
        stencil.mask.for_each_rect([&](Rect area) {
            if (stencil.cells.is_uniform()) {
                visit(area + origin, stencil.cells.at({}));
                return true;
            }
            for_each_point(area, [&](Point place) {
                visit(Rect::at(place + origin), stencil.cells.at(place));
            });
            return true;
        });
    }
}

/// Makes a line of narrow glyphs as thick as the brush.
void widen(Diff& diff, const Canvas& canvas, int size) {
    for (Fill& fill : diff.fills) {
        if (!fill.cell.glyph().is_wide()) fill.area = widened(fill.area, size) & canvas.bounds();
    }
}

/// The cell with one of its colours taken from `source`.
Cell painted(const Cell& cell, const Style& source, Paints paints) {
    Style style = cell.style();
    if (paints == Paints::foreground) style.foreground = source.foreground;
    if (paints == Paints::background) style.background = source.background;
    // A space keeps no foreground, and an empty cell must not become a space for nothing.
    const Cell changed = cell.restyled(style);
    return changed.style() == cell.style() ? cell : changed;
}

/// The writes of a command and of its images, one on another.
class BrushWrites {
public:
    explicit BrushWrites(const Canvas& canvas) : before_(canvas), after_(canvas) {}

    const Canvas& canvas() const { return after_; }

    void add(const Diff& diff) {
        after_.apply(diff);
        diff.add_to(written_);
    }
    void add(Rect area, const Cell& cell) {
        after_.fill(area, cell);
        add_to_region(written_, area);
    }

    Diff whole_cells() const {
        DiffBuilder builder;
        for (const auto& [tile, mask] : written_) builder.add(tile, mask, after_.tile(tile));
        return std::move(builder).finish();
    }

    /// Gives the written cells one colour of the pen, and leaves the rest of them as it was.
    Diff colour_of_pen(const Style& pen, Paints paints) const {
        DiffBuilder builder;
        const auto paint = [&](const Cell& cell) { return painted(cell, pen, paints); };
        for (const auto& [tile, mask] : with_whole_glyphs())
            builder.add(tile, mask, before_.tile(tile).transformed(paint));
        return std::move(builder).finish();
    }

    /// Likewise, with the colours that were written.
    Diff colour_of_block(Paints paints) const {
        DiffBuilder builder;
        for (const auto& [tile, mask] : written_) {
            Tile cells = before_.tile(tile);
            const Tile& sources = after_.tile(tile);
            const auto paint = [&](const Cell& cell, const Cell& source) {
                const bool has_none = paints == Paints::foreground && source.glyph().is(' ');
                return has_none ? cell : painted(cell, source.style(), paints);
            };
            if (const auto source = mask.empty() ? std::nullopt : sources.only_value(mask)) {
                cells = cells.transformed([&](const Cell& cell) { return paint(cell, *source); });
            } else {
                mask.for_each([&](Point place) {
                    cells.fill(Rect::at(place), paint(cells.at(place), sources.at(place)));
                });
            }
            builder.add(tile, mask, cells);
        }
        return std::move(builder).finish();
    }

private:
    /// A wide glyph changes as a whole, even if only one half was written.
    Region with_whole_glyphs() const {
        Region region = written_;
        for (const auto& [tile, mask] : written_) {
            if (!before_.tile(tile).may_have_wide_glyphs()) continue;
            mask.for_each([&, origin = tile_origin(tile)](Point place) {
                const Cell cell = before_.shown(origin + place);
                if (!cell.glyph().is_wide()) return;
                const Point other = origin + place + Point{cell.is_left_half() ? 1 : -1, 0};
                add_to_region(region, Rect::at(other));
            });
        }
        return region;
    }

    const Canvas& before_;
    Canvas after_;
    Region written_;
};

std::vector<Reflection> reflections_of(Brush brush, Size canvas) {
    std::vector<Reflection> all;
    if (brush.mirror == Brush::Mirror::both) all.push_back({canvas, true, true});
    if (mirrors(brush, Axis::down)) all.push_back({canvas, false, true});
    if (mirrors(brush, Axis::across)) all.push_back({canvas, true, false});
    return all;
}

}  // namespace

Command with_brush(Command command, Brush brush) {
    command.brush = part_for(command, brush);
    return command;
}

Result<> check_brush(const Command& command) {
    const Brush brush = command.brush;
    if (brush.size < 1 || brush.size > max_brush_size)
        return fail("a brush's size is 1 to {}, not {}", max_brush_size, brush.size);
    if (brush.paints > Paints::background || brush.mirror > Brush::Mirror::both)
        return fail("the brush paints or mirrors in an unknown way");
    if (brush != part_for(command, brush))
        return fail("{} takes no such brush", find_command(command.verb)->word);
    return {};
}

Result<Diff> draw_with_brush(CommandSpec::Draw function, const Canvas& canvas,
                             const Command& command) {
    const Brush brush = command.brush;
    const Image image = use_of(command).image;
    HANJI_ASSIGN(Diff own, function(canvas, command));
    if (image == Image::none) return own;
    // The other commands that have a size read the cells beneath, and so apply it themselves.
    if (image == Image::copied) widen(own, canvas, brush.size);

    BrushWrites writes(canvas);
    for (const Reflection& reflection : reflections_of(brush, canvas.size())) {
        if (image == Image::copied) {
            for_each_write(own, [&](Rect area, const Cell& cell) {
                writes.add(reflection.of(area), reflection.of(cell));
            });
            continue;
        }
        HANJI_ASSIGN(const Command reflected, reflection.of(command));
        HANJI_ASSIGN(const Diff drawn,
                     function(image == Image::joined ? writes.canvas() : canvas, reflected));
        writes.add(drawn);
    }
    if (image == Image::joined && brush.mirror != Brush::Mirror::off) {
        HANJI_ASSIGN(own, function(writes.canvas(), command));
    }
    writes.add(own);

    if (brush.paints == Paints::all) return writes.whole_cells();
    if (command.verb == Verb::copy || command.block) return writes.colour_of_block(brush.paints);
    return writes.colour_of_pen(command.verb == Verb::erase ? Style{} : command.pen, brush.paints);
}

}  // namespace hanji
