#include "client/editor/cursor.hpp"

#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

/// About as far across as down, since a cell is twice as high as it is wide.
constexpr Size leap{8, 4};

/// The column after the row's last glyph, or the last column if the cursor is there already.
int end_of_row(const Canvas& canvas, Point cursor) {
    int end = canvas.size().width;
    while (end > 0 && canvas.shown({end - 1, cursor.y}) == canvas.blank()) --end;
    return end == cursor.x ? canvas.size().width - 1 : end;
}

}  // namespace

void Cursor::advance_to(Point place) {
    ++move_count_;
    place_ = canvas_.bounds().nearest(place);
    viewport_.reveal(Rect::at(place_, {canvas_.shown(place_).is_left_half() ? 2 : 1, 1}));
}

void Cursor::jump_to(Point place) {
    advance_to(place);
    margin_ = place_.x;
}

void Cursor::move_with_cells(const Command& command) {
    const auto shift = [&](int& coordinate) {
        const int index = command.numbers[1];
        if (command.verb == Verb::insert && index <= coordinate) ++coordinate;
        if (command.verb == Verb::remove && index < coordinate) --coordinate;
    };
    const bool is_row = command.choice<Line>(0) == Line::row;
    shift(is_row ? place_.y : place_.x);
    if (!is_row) shift(margin_);
}

void Cursor::lay_out(Rect area) {
    const bool resized = area != viewport_.area();
    viewport_.place(area, canvas_.size());
    if (resized || !canvas_.bounds().contains(place_)) advance_to(place_);
}

std::optional<Point> Cursor::destination_of(KeyPress press) const {
    if ((press.modifiers & modifier::alt) != 0) return std::nullopt;
    const bool far = (press.modifiers & modifier::ctrl) != 0;
    const Point from = place_;
    if (const auto direction = direction_of(press)) {
        if (far) return from + Point{direction->x * leap.width, direction->y * leap.height};
        Point to = canvas_.bounds().nearest(from + *direction);
        if (direction->x != 0 && canvas_.shown(to).is_right_half()) to.x += direction->x;
        return to;
    }
    const int page = std::max(1, viewport_.area().height() - 1);
    switch (press.code) {
        case key::page_up: return from - Point{0, page};
        case key::page_down: return from + Point{0, page};
        case key::home: return Point{0, far ? 0 : from.y};
        case key::end:
            return far ? canvas_.bounds().last() : Point{end_of_row(canvas_, from), from.y};
        default: return std::nullopt;
    }
}

}  // namespace hanji::editor
