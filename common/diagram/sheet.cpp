#include "common/diagram/sheet.hpp"

namespace hanji::diagram {

void Sheet::make_room(Rect area) {
    touched_ = touched_ | area;
    size_ = size_ | Size{area.right, area.bottom};
    if (canvas_.bounds().contains(area)) return;
    const Rect spare = Rect::of({size_.width + tile_side, size_.height + tile_side}) & reach();
    canvas_.resize(spare.size() | size_);
}

void Sheet::put(Point place, const Cell& cell) {
    make_room(Rect::at(place));
    canvas_.fill(Rect::at(place), cell);
}

void Sheet::erase(Rect area) {
    touched_ = touched_ | area;
    canvas_.fill(area, canvas_.blank());
}

void Sheet::paste(const Canvas& block, Point to, bool solid) {
    make_room(block.bounds() + to);
    if (solid) return canvas_.copy(block, block.bounds(), to);
    block.for_each_patch(block.bounds(), [&](Rect patch, const Cell& cell) {
        if (cell != block.blank() && !cell.glyph().is(no_break_space))
            canvas_.fill(patch + to, cell);
    });
}

Result<Canvas> Sheet::finish() const {
    HANJI_TRY(canvas_size(size_.width, size_.height));
    Canvas result = canvas_;
    result.resize(size_);
    return result;
}

}  // namespace hanji::diagram
