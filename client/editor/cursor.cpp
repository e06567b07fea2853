#include "client/editor/cursor.hpp"

#include "client/view/widgets.hpp"
#include "common/canvas/find.hpp"

namespace hanji::editor {
namespace {

/// About as far across as down, since a cell is twice as high as it is wide.
constexpr Size leap{8, 4};

/// The column after the row's last glyph, or the last column if the cursor is there already.
int end_of_row(const Canvas& canvas, Point cursor) {
    int end = canvas.size().width;
    while (end > 0 && !is_content(shown_or_blank(canvas, {end - 1, cursor.y}), canvas)) --end;
    return end == cursor.x ? canvas.size().width - 1 : end;
}

}  // namespace

void Cursor::advance_to(Point place) {
    ++move_count_;
    place_ = reach_.nearest(place);
    place_viewport(viewport_.area());
    viewport_.reveal(Rect::at(place_, {shown_or_blank(canvas_, place_).is_left_half() ? 2 : 1, 1}));
}

void Cursor::jump_to(Point place) {
    advance_to(place);
    margin_ = place_.x;
}

void Cursor::shift(Point by) {
    const bool is_shown = viewport_.visible().contains(place_);
    place_ = reach_.nearest(place_ + by);
    margin_ = std::max(0, margin_ + by.x);
    place_viewport(viewport_.area());
    if (is_shown) viewport_.reveal(Rect::at(place_));
}

void Cursor::place_viewport(Rect area) {
    // The view can go half a screen past the end, so that there is room to start drawing.
    const Rect used = canvas_.bounds() | Rect::at(place_);
    const Size size{used.right + area.width() / 2, used.bottom + area.height() / 2};
    viewport_.place(area, (Rect::of(size) & reach_).size());
}

void Cursor::lay_out(Rect area, Size largest_canvas) {
    reach_ = Rect::of(largest_canvas);
    const bool has_shrunk =
        !canvas_.bounds().contains(Rect::of(std::exchange(canvas_size_, canvas_.size())));
    if (has_shrunk && !viewport_.visible().overlaps(canvas_.bounds()))
        advance_to(canvas_.bounds().nearest(place_));
    // Somebody who has scrolled away from the cursor stays where they are.
    const bool may_get_hidden = area != viewport_.area() && viewport_.visible().contains(place_);
    place_viewport(area);
    if (may_get_hidden || !reach_.contains(place_)) advance_to(place_);
}

Point Cursor::stride_of(KeyPress press) {
    const Point direction = direction_of(press).value_or(Point{});
    if ((press.modifiers & modifier::ctrl) == 0) return direction;
    return {direction.x * leap.width, direction.y * leap.height};
}

std::optional<Point> Cursor::destination_of(KeyPress press) const {
    if ((press.modifiers & modifier::alt) != 0) return std::nullopt;
    const bool far = (press.modifiers & modifier::ctrl) != 0;
    const Point from = place_;
    if (const auto direction = direction_of(press)) {
        if (far) return from + stride_of(press);
        Point to = reach_.nearest(from + *direction);
        if (direction->x != 0 && shown_or_blank(canvas_, to).is_right_half()) to.x += direction->x;
        return to;
    }
    const int page = std::max(1, viewport_.area().height() - 1);
    switch (press.code) {
        case key::page_up: return from - Point{0, page};
        case key::page_down:
            return (canvas_.bounds() | Rect::at(from)).nearest(from + Point{0, page});
        case key::home: return Point{0, far ? 0 : from.y};
        case key::end:
            return far ? canvas_.bounds().last() : Point{end_of_row(canvas_, from), from.y};
        default: return std::nullopt;
    }
}

}  // namespace hanji::editor
