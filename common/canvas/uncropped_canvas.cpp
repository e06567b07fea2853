#include "common/canvas/uncropped_canvas.hpp"

namespace hanji {
namespace {

void grow_to_hold(Canvas& cells, Rect area) {
    if (!cells.bounds().contains(area)) cells.resize((cells.bounds() | area).size());
}

}  // namespace

void UncroppedCanvas::apply(const Fill& fill) {
    grow_to_hold(cells, fill.area);
    cells.fill(fill.area, fill.cell);
}

void UncroppedCanvas::apply(const Diff& diff) {
    size = diff.size.value_or(size);
    blank = diff.blank.value_or(blank);
    for (const Fill& fill : diff.fills) apply(fill);
    for (const Stencil& stencil : diff.stencils) {
        grow_to_hold(cells, stencil.bounds());
        cells.apply(stencil);
    }
}

Canvas UncroppedCanvas::canvas() const {
    Canvas shown = cells;
    shown.resize(size);
    shown.apply(Diff{.blank = blank});
    return shown;
}

}  // namespace hanji
