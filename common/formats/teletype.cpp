#include "common/formats/teletype.hpp"

namespace hanji {

void Teletype::move_to(Point place) {
    cursor_ = {std::clamp(place.x, 0, width_.value_or(max_canvas_side)),
               std::clamp(place.y, 0, max_canvas_side)};
}

Result<> Teletype::reach(Point last) {
    if (Rect::of(used_).contains(last)) return {};
    HANJI_ASSIGN(used_, canvas_size(std::max({used_.width, last.x + 1, width_.value_or(0)}),
                                    std::max(used_.height, last.y + 1)));
    Size size = paper_.size();
    while (size.width < used_.width) size.width *= 2;
    while (size.height < used_.height) size.height *= 2;
    paper_.resize(size);
    return {};
}

Result<> Teletype::put(const Cell& cell) {
    HANJI_TRY(reach(cursor_ + Point{cell.glyph().width() - 1, 0}));
    if (paper_.at(cursor_) != cell || cell.glyph().is_wide()) paper_.put(cursor_, cell);
    has_ink_ = has_ink_ || !cell.glyph().is(' ');
    cursor_.x += cell.glyph().width();
    return {};
}

Result<> Teletype::end_row() {
    HANJI_TRY(reach({0, cursor_.y}));
    cursor_ = {0, cursor_.y + 1};
    return {};
}

bool Teletype::obey(const Escape& escape) {
    const int count = escape.count();
    switch (escape.command) {
        case 'A': move_to(cursor_ - Point{0, count}); break;
        case 'B': move_to(cursor_ + Point{0, count}); break;
        case 'C': move_to(cursor_ + Point{count, 0}); break;
        case 'D': move_to(cursor_ - Point{count, 0}); break;
        case 'E': move_to({0, cursor_.y + count}); break;
        case 'F': move_to({0, cursor_.y - count}); break;
        case 'G': move_to({count - 1, cursor_.y}); break;
        case 'd': move_to({cursor_.x, count - 1}); break;
        case 'H':
        case 'f': move_to({escape.count(1) - 1, count - 1}); break;
        case 's': saved_ = cursor_; break;
        case 'u': cursor_ = saved_; break;
        case 'J':
            if (escape.number(0) != 2) return false;
            if (std::exchange(has_ink_, false))
                losses_.add("it clears the screen; the pages before the last are left out");
            paper_ = Canvas();
            used_ = {1, 1};
            cursor_ = {};
            break;
        default: return false;
    }
    return true;
}

Result<> Teletype::erase(Rect area, const Cell& blank) {
    if (width_) HANJI_TRY(reach({*width_ - 1, 0}));
    area = area & Rect::of(used_);
    // Limit the total erased, or a small file that erases again and again could take very long.
    cells_erased_ += area.area();
    if (cells_erased_ > 4 * max_canvas_cells)
        return fail("it erases more than {} cells", 4 * max_canvas_cells);
    if (!area.empty()) paper_.fill(area, blank);
    return {};
}

Canvas Teletype::finish() && {
    paper_.resize({std::max(used_.width, width_.value_or(0)), used_.height});
    return std::move(paper_);
}

}  // namespace hanji
