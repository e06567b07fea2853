#include "common/canvas/canvas.hpp"

#include "common/canvas/canvas_hash.hpp"

namespace hanji {

Result<Size> canvas_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return fail("a canvas needs at least one column and one row");
    if (width > max_canvas_side || height > max_canvas_side || width * height > max_canvas_cells) {
        return fail("{}x{} is too large: a canvas has at most {} cells a side and {} in all", width,
                    height, max_canvas_side, max_canvas_cells);
    }
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

Canvas::Canvas(Size size, Cell blank)
    : size_(size),
      blank_(std::move(blank)),
      rows_(std::vector(tiles().height(), TileRow(std::vector(tiles().width(), Tile(blank_))))) {}

Cell Canvas::shown(Point place) const {
    const Cell& cell = at(place);
    if (!cell.glyph().is_wide()) return cell;
    const Point partner{cell.is_left_half() ? place.x + 1 : place.x - 1, place.y};
    if (bounds().contains(partner)) {
        const Cell& other = at(partner);
        if (other.glyph() == cell.glyph() && other.is_left_half() != cell.is_left_half()) {
            return cell;
        }
    }
    return blank_.restyled({.background = cell.style().background});
}

std::string Canvas::row_text(int y) const {
    std::string text;
    text.reserve(size_.width);
    for (int x = 0; x < size_.width; ++x) {
        const Cell cell = shown({x, y});
        if (!cell.is_right_half()) cell.glyph().append_to(text);
    }
    return text;
}

void Canvas::apply(const Diff& diff) {
    if (diff.blank) blank_ = *diff.blank;
    if (diff.size) resize(*diff.size);
    for (const Fill& write : diff.fills) fill(write.area, write.cell);
    for (const Stencil& stencil : diff.stencils) apply(stencil);
}

void Canvas::apply(const Stencil& stencil) {
    if (!tiles().contains(stencil.tile)) return;
    if (stencil.mask == cells_of(stencil.tile)) {
        edit_tile(stencil.tile) = stencil.cells;
    } else {
        edit_tile(stencil.tile).copy(stencil.mask, stencil.cells);
    }
}

void Canvas::set(Point place, const Cell& cell) {
    if (!bounds().contains(place)) return;
    const Point which = tile_of(place);
    edit_tile(which).set(place - tile_origin(which), cell);
}

void Canvas::fill(Rect area, const Cell& cell) {
    if (area.size() == Size{1, 1}) return set(area.origin(), cell);
    area = area & bounds();
    for_each_point(tiles_of(area), [&](Point which) {
        if (tile(which).is_all(cell)) return;
        const Rect part = within_tile(area, which);
        // Writing past the edge too lets a tile at the edge become uniform.
        edit_tile(which).fill(part == within_tile(bounds(), which) ? whole_tile : part, cell);
    });
}

void Canvas::put(Point place, const Cell& cell) {
    set(place, cell);
    if (cell.is_left_half()) set(place + Point{1, 0}, cell.right_half());
}

void Canvas::copy(const Canvas& source, Rect area, Point to) {
    const Point shift = to - area.origin();
    area = area & (bounds() - shift);
    for_each_point(tiles_of(area), [&](Point which) {
        const Rect part = within_tile(area, which);
        copy(source.tile(which), part, part.origin() + tile_origin(which) + shift);
    });
}

void Canvas::copy(const Tile& source, Rect area, Point to) {
    const Point shift = to - area.origin();
    const Rect target = (area + shift) & bounds();
    for_each_point(tiles_of(target), [&](Point which) {
        const Rect part = within_tile(target, which);
        edit_tile(which).copy(source, part + tile_origin(which) - shift, part.origin());
    });
}

void Canvas::resize(Size size) {
    if (size == size_) return;
    const Rect old_tiles = Rect::of({tiles().width() * tile_side, tiles().height() * tile_side});
    const Size old_size = std::exchange(size_, size);
    const std::size_t width = tiles().width();
    std::vector<TileRow>& rows = rows_.edit();
    rows.resize(tiles().height(), TileRow(std::vector(width, Tile(blank_))));
    for (TileRow& row : rows) {
        if (row->size() != width) row.edit().resize(width, Tile(blank_));
    }
    // A tile at the edge may have anything beyond it.
    for_each_part_beyond(size, old_size, [&](Rect part) { fill(part & old_tiles, blank_); });
}

Canvas Canvas::cropped(Rect area) const {
    Canvas part(area.size(), blank_);
    part.copy(*this, area, {});
    return part;
}

Canvas Canvas::transformed(const std::function<Cell(const Cell&)>& change) const {
    Canvas result(size_, blank_);
    for_each_point(tiles(),
                   [&](Point which) { result.edit_tile(which) = tile(which).transformed(change); });
    return result;
}

std::uint64_t Canvas::hash() const {
    CanvasHash hash(size_, blank_);
    for_each_point(tiles(), [&](Point which) { hash.add(tile(which), cells_of(which)); });
    return hash.value();
}

bool operator==(const Canvas& a, const Canvas& b) {
    return a.size_ == b.size_ && a.blank_ == b.blank_ && difference(a, b, a.bounds()).empty();
}

Diff difference(const Canvas& from, const Canvas& to) {
    Diff layout;
    if (from.blank() != to.blank()) layout.blank = to.blank();
    if (from.size() != to.size()) layout.size = to.size();
    Canvas resized = from;
    resized.apply(layout);

    Diff diff = difference(resized, to, to.bounds());
    diff.blank = layout.blank;
    diff.size = layout.size;
    return diff;
}

Diff difference(const Canvas& from, const Canvas& to, Rect area) {
    area = area & from.bounds() & to.bounds();
    DiffBuilder builder;
    for_each_point(tiles_of(area), [&](Point which) {
        const Tile& wanted = to.tile(which);
        const TileMask mask = TileMask::of(within_tile(area, which));
        builder.add(which, from.tile(which).differences(wanted, mask), wanted);
    });
    return std::move(builder).finish();
}

}  // namespace hanji
