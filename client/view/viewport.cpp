#include "client/view/viewport.hpp"

#include "client/view/theme.hpp"

namespace hanji {

void Viewport::place(Rect area, Size canvas) {
    area_ = Rect::at(area.origin(), {std::max(area.width(), 0), std::max(area.height(), 0)});
    canvas_ = canvas;
    scroll({});
}

void Viewport::scroll(Point by) {
    const Point farthest{std::max(0, canvas_.width - area_.width()),
                         std::max(0, canvas_.height - area_.height())};
    origin_ = Rect::spanning({}, farthest).nearest(origin_ + by);
}

void Viewport::reveal(Rect cells) {
    const auto shortfall = [](int low, int high, int window_low, int window_high) {
        return low < window_low ? low - window_low : std::max(0, high - window_high);
    };
    const Rect window = visible();
    scroll({shortfall(cells.left, cells.right, window.left, window.right),
            shortfall(cells.top, cells.bottom, window.top, window.bottom)});
}

void Viewport::centre_if_hidden(Point cell) {
    if (!visible().contains(cell))
        scroll(cell - origin_ - Point{area_.width() / 2, area_.height() / 2});
}

void Viewport::draw(Surface& surface, const Canvas& canvas, const Filter& filter) const {
    const auto [width, height] = canvas.size();
    for (const Rect edge :
         {Rect{width, 0, width + 1, height + 1}, Rect{0, height, width, height + 1}})
        surface.fill((edge + to_screen({})) & area_, Cell(Glyph(U'·'), theme::beyond_canvas));
    const Rect shown = visible() & canvas.bounds();
    for_each_point(shown, [&](Point place) {
        // Nearly every cell takes this way, which copies it only once.
        if (const Cell& stored = canvas.at(place); !filter && !stored.glyph().is_wide())
            return surface.put(to_screen(place), stored);
        Cell cell = canvas.shown(place);
        if (cell.is_right_half() && place.x > shown.left) return;
        if (cell.is_left_half() && place.x + 1 == shown.right) cell = Cell(Glyph(), cell.style());
        surface.put(to_screen(place), filter ? filter(place, cell) : cell);
    });
}

}  // namespace hanji
