#include "common/formats/teletype.hpp"

#include "common/canvas/text_layout.hpp"

namespace hanji {
namespace {

constexpr std::int64_t max_work = 4 * max_canvas_cells;
/// Writing single cells takes about this much longer than filling them.
constexpr int cost_of_repeat = 16;

}  // namespace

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
    last_put_ = cell;
    return {};
}

Result<> Teletype::put_wrapped(const Cell& cell) {
    if (is_full(cell.glyph().width()) && cursor_.x > 0) HANJI_TRY(end_row());
    return put(cell);
}

Result<> Teletype::end_row() {
    HANJI_TRY(reach({0, cursor_.y}));
    cursor_ = {0, cursor_.y + 1};
    return {};
}

bool Teletype::move(const Escape& escape) {
    const int count = escape.count();
    const auto [x, y] = cursor_;
    switch (escape.command) {
        case 'A':
        case 'k':
        case Escape::reverse_index: move_to({x, y - count}); break;
        case 'B':
        case 'e':
        case Escape::index: move_to({x, y + count}); break;
        case 'C':
        case 'a': move_to({x + count, y}); break;
        case 'D':
        case 'j': move_to({x - count, y}); break;
        case 'E':
        case Escape::next_line: move_to({0, y + count}); break;
        case 'F': move_to({0, y - count}); break;
        case 'G':
        case '`': move_to({count - 1, y}); break;
        case 'I': move_to({(x / tab_stop + count) * tab_stop, y}); break;
        case 'Z': move_to({((x + tab_stop - 1) / tab_stop - count) * tab_stop, y}); break;
        case 'd': move_to({x, count - 1}); break;
        case 'H':
        case 'f': move_to({escape.count(1) - 1, count - 1}); break;
        case 's': saved_ = cursor_; break;
        case 'u': cursor_ = saved_; break;
        default: return false;
    }
    return true;
}

Result<bool> Teletype::obey(const Escape& escape, const Cell& blank) {
    const int count = std::min(escape.count(), max_canvas_side);
    const auto [x, y] = cursor_;
    const auto obeyed = [](const Result<>& done) { return done.map([] { return true; }); };
    const auto rows_from = [](int top) { return Rect{0, top, max_canvas_side, max_canvas_side}; };
    if (escape.command == Escape::reverse_index && y == 0)
        return obeyed(shift(rows_from(0), {0, 1}, blank));
    if (escape.command == Escape::reset || (escape.command == 'J' && escape.number(0) == 2)) {
        clear();
        return true;
    }
    switch (escape.command) {
        case '@': return obeyed(insert_cells(count, blank));
        case 'P': return obeyed(shift({x, y, max_canvas_side, y + 1}, {-count, 0}, blank));
        case 'X': return obeyed(erase(Rect::at(cursor_, {count, 1}), blank));
        case 'L': cursor_.x = 0; return obeyed(shift(rows_from(y), {0, count}, blank));
        case 'M': cursor_.x = 0; return obeyed(shift(rows_from(y), {0, -count}, blank));
        case 'S': return obeyed(shift(rows_from(0), {0, -count}, blank));
        case 'T': return obeyed(shift(rows_from(0), {0, count}, blank));
        case 'b': return obeyed(repeat(escape.count()));
        default: return move(escape);
    }
}

void Teletype::clear() {
    if (std::exchange(has_ink_, false))
        losses_.add("it clears the screen; the pages before the last are left out");
    paper_ = Canvas();
    used_ = {1, 1};
    cursor_ = {};
}

Result<> Teletype::count_work(std::int64_t cells) {
    work_ += cells;
    if (work_ > max_work)
        return fail("it erases more than {} cells, or shifts or repeats too many", max_work);
    return {};
}

Result<> Teletype::count_repeats(std::int64_t cells) {
    return count_work(cost_of_repeat * cells);
}

Result<> Teletype::erase(Rect area, const Cell& blank) {
    if (width_) HANJI_TRY(reach({*width_ - 1, 0}));
    area = area & Rect::of(used_);
    HANJI_TRY(count_work(area.area()));
    if (!area.empty()) paper_.fill(area, blank);
    return {};
}

Result<> Teletype::fill(Rect area, const Cell& cell) {
    area.right = std::min(area.right, width_.value_or(area.right));
    if (area.empty()) return {};
    HANJI_TRY(reach(area.last()));
    has_ink_ = has_ink_ || !cell.glyph().is(' ');
    return erase(area, cell);
}

Result<> Teletype::shift(Rect area, Point by, const Cell& blank) {
    if (by.y > 0 && has_ink_ && area.top < used_.height)
        HANJI_TRY(reach({0, std::min(area.bottom, used_.height + by.y) - 1}));
    area = area & Rect::of(used_);
    if (area.empty()) return {};
    const Rect kept = area & (area - by);
    // Even the smallest shift copies whole tiles.
    HANJI_TRY(count_work(tiles_of(area).area() * tile_side * tile_side));
    const Canvas moved = kept.empty() ? Canvas({1, 1}) : paper_.cropped(kept);
    paper_.fill(area, blank);
    if (!kept.empty()) paper_.copy(moved, moved.bounds(), kept.origin() + by);
    return {};
}

Result<> Teletype::insert_cells(int count, const Cell& blank) {
    const auto [x, y] = cursor_;
    if (y >= used_.height) return {};
    int end = used_.width;
    while (end > x && paper_.at({end - 1, y}) == Cell()) --end;
    HANJI_TRY(count_work(used_.width));
    if (!width_ && end > x) HANJI_TRY(reach({end + count - 1, y}));
    return shift({x, y, width_.value_or(end + count), y + 1}, {count, 0}, blank);
}

Result<> Teletype::repeat(int count) {
    if (!last_put_) return {};
    const Cell cell = *last_put_;
    HANJI_TRY(count_repeats(count));
    for (; count > 0; --count) HANJI_TRY(put_wrapped(cell));
    return {};
}

Canvas Teletype::finish() && {
    paper_.resize({std::max(used_.width, width_.value_or(0)), used_.height});
    return std::move(paper_);
}

}  // namespace hanji
