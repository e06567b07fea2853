#include "client/editor/modes/movement.hpp"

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

std::optional<Point> destination_of(KeyPress press, const Context& context) {
    if ((press.modifiers & modifier::alt) != 0) return std::nullopt;
    const bool far = (press.modifiers & modifier::ctrl) != 0;
    const Point from = context.cursor;
    const Canvas& canvas = context.canvas();
    if (const auto direction = direction_of(press)) {
        if (far) return from + Point{direction->x * leap.width, direction->y * leap.height};
        Point to = canvas.bounds().nearest(from + *direction);
        if (direction->x != 0 && canvas.shown(to).is_right_half()) to.x += direction->x;
        return to;
    }
    const int page = std::max(1, context.viewport.area().height() - 1);
    switch (press.code) {
        case key::page_up: return from - Point{0, page};
        case key::page_down: return from + Point{0, page};
        case key::home: return Point{0, far ? 0 : from.y};
        case key::end:
            return far ? canvas.bounds().last() : Point{end_of_row(canvas, from), from.y};
        default: return std::nullopt;
    }
}

}  // namespace hanji::editor
