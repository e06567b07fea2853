#include "client/editor/modes/selection.hpp"

#include "client/editor/context.hpp"
#include "common/drawing/brushwork.hpp"
#include "common/drawing/following.hpp"

namespace hanji::editor {

Rect Selection::target() const {
    if (area_.overlaps(context_.canvas().bounds())) return area_ & context_.canvas().bounds();
    if (context_.shapes.has_boxes()) return context_.shapes.bounds();
    const Point cursor = context_.canvas().bounds().nearest(context_.cursor.place());
    const Cell cell = context_.cell_at(cursor);
    return Rect::at(cursor - Point{cell.is_right_half() ? 1 : 0, 0}, {cell.glyph().width(), 1});
}

void Selection::select(Rect area) {
    area_ = area;
    anchor_ = area.origin();
    sticky_ = false;
}

void Selection::extend_to(Point place) {
    context_.shapes.clear();
    if (!*this) anchor_ = context_.cursor.place();
    context_.move_to(place);
    area_ = Rect::spanning(anchor_, context_.cursor.place());
    // A wide glyph at either end is selected whole.
    for (const Point end : {anchor_, context_.cursor.place()}) {
        const Cell cell = context_.cell_at(end);
        if (cell.glyph().is_wide())
            area_ = area_ | Rect::at(end + Point{cell.is_left_half() ? 1 : -1, 0});
    }
}

void Selection::follow(const Stage& stage) {
    const Rect moved = followed(area_, stage);
    if (moved != area_) anchor_ = moved.nearest(followed(anchor_, stage));
    area_ = moved;
}

void Selection::toggle_sticky() {
    if (sticky_) return clear();
    extend_to(context_.cursor.place());
    sticky_ = true;
}

Command Selection::on_target(Verb verb, std::string_view glyph) const {
    const Rect area = target();
    return make_command(verb, {area.origin(), area.last()}, glyph, context_.pen.style);
}

void Selection::erase() {
    const Shapes& shapes = context_.shapes;
    context_.send(shapes.has_boxes() ? shapes.on_boxes(make_command(Verb::remove_box))
                                     : on_target(Verb::erase));
    context_.deselect();
}

void Selection::paint(Command command) {
    // A mirror would paint outside the selection.
    context_.send(with_brush(std::move(command), {.paints = context_.brushes.brush.paints}));
}

void Selection::fill() {
    paint(on_target(Verb::rect, context_.pen.brush.text()));
}

void Selection::tint() {
    paint(on_target(Verb::recolour));
}

void Selection::flip(Axis axis) {
    context_.send(on_target(Verb::flip).with(axis));
}

}  // namespace hanji::editor
