#include "common/drawing/painter.hpp"

namespace hanji {
namespace {

tl::unexpected<Error> outside(const Canvas& canvas, Rect area) {
    std::string place = fmt::format("{},{}", area.left + 1, area.top + 1);
    if (area.area() > 1) place += fmt::format(" to {},{}", area.right, area.bottom);
    return fail("{} is outside the {}x{} canvas", place, canvas.size().width, canvas.size().height);
}

}  // namespace

Result<Cell> ink_of(const Command& command) {
    HANJI_ASSIGN(Glyph glyph, Glyph::parse(command.text));
    return Cell(std::move(glyph), command.pen);
}

Result<Rect> clip(const Canvas& canvas, Rect area) {
    const Rect inside = area & canvas.bounds();
    if (inside.empty()) return outside(canvas, area);
    return inside;
}

void Painter::fill(Rect area, const Cell& cell) {
    attempted_ = attempted_ | area;
    Rect inside = area & canvas_.bounds();
    if (!cell.glyph().is_wide()) return fill_clipped(inside, cell);

    wide_glyph_cut_ = wide_glyph_cut_ || !inside.empty();
    if (area.width() == 1) inside = Rect::at(area.origin(), {2, area.height()}) & canvas_.bounds();
    for (int x = inside.left + (inside.left - area.left) % 2; x + 2 <= inside.right; x += 2) {
        fill_clipped({x, inside.top, x + 1, inside.bottom}, cell.left_half());
        fill_clipped({x + 1, inside.top, x + 2, inside.bottom}, cell.right_half());
    }
}

void Painter::fill_clipped(Rect area, const Cell& cell) {
    if (area.empty()) return;
    if (!diff_.fills.empty() && diff_.fills.back().cell == cell) {
        Rect& last = diff_.fills.back().area;
        if ((last & area).empty() && (last | area).area() == last.area() + area.area()) {
            last = last | area;
            return;
        }
    }
    diff_.fills.push_back({area, cell});
}

Result<Diff> Painter::finish() && {
    if (!diff_.empty()) return std::move(diff_);
    if (wide_glyph_cut_) return fail("a wide character does not fit at the edge of the canvas");
    if (attempted_.empty()) return fail("there is nothing to draw");
    return outside(canvas_, attempted_);
}

}  // namespace hanji
