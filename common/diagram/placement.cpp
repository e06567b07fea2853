#include "common/diagram/placement.hpp"

#include <algorithm>
#include <ranges>

#include <boost/algorithm/string/replace.hpp>

#include "common/canvas/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji::diagram {
namespace {

/// How the columns, or the rows, of a box go to those of its new shape. Three parts are shifted:
/// the first wall, what lies between that and `cut`, and all from `cut` to the last wall.
struct Mapping {
    int first;
    int cut;
    int last;
    int first_shift;
    int middle_shift;
    int last_shift;

    int shift_of(int old) const {
        return old == first ? first_shift : old < cut ? middle_shift : last_shift;
    }
    /// Nothing if it is dropped.
    std::optional<int> image(int old) const {
        const int now = old + shift_of(old);
        const bool is_squeezed_out =
            old != first && old < cut && (now <= first + first_shift || now >= cut + last_shift);
        return is_squeezed_out ? std::nullopt : std::optional(now);
    }
    /// The runs that move together.
    std::array<std::pair<int, int>, 3> runs() const {
        const int low = std::max(first + 1, first + first_shift + 1 - middle_shift);
        return {{{first, first + 1},
                 {low, std::min(cut, cut + last_shift - middle_shift)},
                 {cut, last + 1}}};
    }
};

std::pair<Mapping, Mapping> mappings_of(const Placement& placement) {
    const auto& [from, to] = std::tie(placement.from, placement.to);
    const Point cut = placement.cut.value_or(from.last());
    const Point first = to.origin() - from.origin();
    const Point middle = placement.is_hollow ? Point{} : first;
    const Point last = to.last() - from.last();
    return {{from.left, cut.x, from.right - 1, first.x, middle.x, last.x},
            {from.top, cut.y, from.bottom - 1, first.y, middle.y, last.y}};
}

tl::unexpected<Error> too_small(const Placement& placement) {
    return fail("what is in the box at {},{} would not fit in {}x{}", placement.from.left + 1,
                placement.from.top + 1, placement.to.width(), placement.to.height());
}

void write_title(Canvas& cells, const Canvas& title) {
    cells.fill({2, 0, title.size().width + 4, 1}, cells.blank());
    cells.copy(title, title.bounds(), {3, 0});
}

/// Makes a box's new cells from its old ones.
class BoxRebuilder {
public:
    BoxRebuilder(const Boxes& boxes, const Placement& placement)
        : grid_(boxes.grid()),
          placement_(placement),
          from_(placement.from),
          to_(placement.to),
          ink_(ink_of_box(grid_, from_)),
          is_frame_(boxes.is_frame(from_)),
          skeleton_(grid_.canvas().cropped(from_)),
          piece_{Canvas(to_.size(), grid_.canvas().blank())} {
        std::tie(columns_, rows_) = mappings_of(placement);
        if (!is_frame_ && !placement.is_hollow) compartments_ = compartments_of(grid_, from_);
    }

    Result<Piece> run() && {
        for (const Compartment& compartment : compartments_) {
            for (const Rect line : compartment.lines)
                skeleton_.fill(line - from_.origin(), skeleton_.blank());
        }
        if (is_frame_ && placement_.label) erase_title();
        if (would_drop_content()) return too_small(placement_);
        copy_skeleton();
        fill_new_cells();
        if (placement_.style) restyle({*placement_.style, false, ink_.pen});
        for (const Compartment& compartment : compartments_) HANJI_TRY(put_words(compartment));
        if (is_frame_ && placement_.label && !placement_.label->empty())
            write_title(piece_.cells, placement_.label->front());
        return std::move(piece_);
    }

private:
    void erase_title() {
        const Rect title = title_of(grid_, from_);
        if (!title.empty()) {
            return skeleton_.fill((title.grown(1, 0) & from_.grown(-1, 0)) - from_.origin(),
                                  ink_.cell(Way::left));
        }
        const Rect heading = heading_of(Boxes(grid_), from_);
        for_each_point(heading, [&](Point place) {
            if (grid_.is_text(place))
                skeleton_.fill(Rect::at(place - from_.origin()), skeleton_.blank());
        });
    }

    /// Only blanks, and lines that run straight across, can be taken out.
    bool would_drop_content() const {
        const Grid cells(skeleton_);
        return any_point(from_, [&](Point place) {
            const Point at = place - from_.origin();
            if (cells.is_blank(at)) return false;
            const bool keeps_column = columns_.image(place.x).has_value();
            const bool keeps_row = rows_.image(place.y).has_value();
            if (keeps_column && keeps_row) return false;
            const Ways arms = cells.own_arms(at);
            const bool may_go = (!keeps_column && arms == Ways::along(Way::left)) ||
                                (!keeps_row && arms == Ways::along(Way::up));
            return !may_go || (is_frame_ && !is_on_wall(from_, place));
        });
    }

    void copy_skeleton() {
        for (const auto& [top, bottom] : rows_.runs()) {
            for (const auto& [left, right] : columns_.runs()) {
                const Rect part{left, top, right, bottom};
                if (part.empty()) continue;
                const Point to = placement_.image(part.origin());
                piece_.cells.copy(skeleton_, part - from_.origin(), to - to_.origin());
                piece_.carries.push_back({part, to});
            }
        }
    }

    /// Walls and dividers run on through the new columns and rows.
    void fill_new_cells() {
        const Grid cells(piece_.cells);
        const auto fill_gap = [&](Point before, Point after, Way way) {
            const Rect gap = Rect::spanning(before, after)
                                 .grown(way == Way::right ? -1 : 0, way == Way::down ? -1 : 0);
            if (gap.empty() || !cells.is_blank(gap)) return;
            const auto cell = stretched(cells, before, after, way);
            const bool is_wall = is_on_wall(piece_.cells.bounds(), gap.origin());
            if (is_wall && (!cell || cell->glyph().first() < 0x80))
                return piece_.cells.fill(gap, wall_cell(way));
            if (cell) piece_.cells.fill(gap, *cell);
        };
        const auto gaps_of = [](const Mapping& mapping, int origin) {
            const auto [low, high] = mapping.runs()[1];
            const int end = mapping.cut + mapping.last_shift - origin;
            if (low >= high) return std::vector{std::pair(0, end)};
            return std::vector{std::pair(0, low + mapping.middle_shift - origin),
                               std::pair(high - 1 + mapping.middle_shift - origin, end)};
        };
        for (const auto& [before, after] : gaps_of(columns_, to_.left)) {
            for (int y = 0; y < to_.height(); ++y) {
                if (!cells.is_blank(Point{0, y})) fill_gap({before, y}, {after, y}, Way::right);
            }
        }
        for (const auto& [before, after] : gaps_of(rows_, to_.top)) {
            for (int x = 0; x < to_.width(); ++x) fill_gap({x, before}, {x, after}, Way::down);
        }
    }

    /// An ASCII box may have = for its top and bottom, and yet | for its sides.
    Cell wall_cell(Way way) const {
        const Point sample = from_.origin() + Way::down;
        if (way == Way::down && grid_.own_arms(sample).is_straight()) return grid_.cell(sample);
        return ink_.cell(way);
    }

    void restyle(const Ink& ink) {
        const Canvas old = piece_.cells;
        const Grid cells(old);
        const Rect title = title_of(cells, old.bounds());
        for_each_point(old.bounds(), [&](Point place) {
            const bool is_wall = is_on_wall(old.bounds(), place);
            if (is_wall ? title.contains(place) : is_frame_ || !cells.is_line(place)) return;
            const Ways arms =
                is_wall ? cells.arms(place) | wall_ways(old.bounds(), place) : cells.arms(place);
            if (!cells.is_blank(place) && !arms.empty())
                piece_.cells.fill(Rect::at(place), ink.cell(arms));
        });
    }

    Result<> put_words(const Compartment& old) {
        const Rect walls = old.area.grown(1, 1);
        const Compartment now{
            Rect::spanning(placement_.image(walls.origin()), placement_.image(walls.last()))
                .grown(-1, -1)};
        if (now.area.empty()) return too_small(placement_);
        if (placement_.label && old.area.contains(placement_.labelled)) {
            int y = now.area.top + (now.area.height() - size_of(*placement_.label).height) / 2;
            for (const Canvas& row : *placement_.label)
                piece_.cells.copy(row, row.bounds(),
                                  Point{now.centred_left(row.size().width), y++} - to_.origin());
            return {};
        }
        const Rect text = old.text_bounds();
        if (text.width() > now.area.width() || text.height() > now.area.height())
            return too_small(placement_);
        const int above = text.top - old.area.top;
        const bool is_in_middle = !placement_.cut && old.is_centred() &&
                                  std::abs(above - (old.area.bottom - text.bottom)) <= 1 &&
                                  now.area.height() != old.area.height();
        const int spare = now.area.height() - text.height();
        const int top = now.area.top + (is_in_middle ? spare / 2 : std::min(above, spare));
        const int left =
            now.area.left + std::min(text.left - old.area.left, now.area.width() - text.width());
        // Words that fill their cell of a table are more likely meant to stand at its left.
        const bool is_flush = compartments_.size() > 1 && text.left - old.area.left <= 1;
        const bool recentres =
            old.is_centred() && !is_flush && now.area.width() != old.area.width();
        for (const Rect line : old.lines) {
            const Point to{
                recentres ? now.centred_left(line.width()) : left + line.left - text.left,
                top + line.top - text.top};
            piece_.cells.copy(grid_.canvas(), line, to - to_.origin());
            piece_.carries.push_back({line, to});
        }
        return {};
    }

    const Grid& grid_;
    const Placement& placement_;
    Rect from_;
    Rect to_;
    Ink ink_;
    bool is_frame_;
    Mapping columns_{};
    Mapping rows_{};
    std::vector<Compartment> compartments_;
    /// The old box without its words.
    Canvas skeleton_;
    Piece piece_;
};

}  // namespace

Point Placement::image(Point place) const {
    if (is_move()) return place + (to.origin() - from.origin());
    const auto [columns, rows] = mappings_of(*this);
    return place + Point{columns.shift_of(place.x), rows.shift_of(place.y)};
}

Result<Piece> piece_of(const Boxes& boxes, const Placement& placement) {
    const Canvas& canvas = boxes.grid().canvas();
    if (placement.to.empty()) return Piece{canvas.cropped(placement.from)};
    if (placement.is_move() && !placement.label && !placement.style)
        return Piece{canvas.cropped(placement.from), {{placement.from, placement.to.origin()}}};
    const Point cut = placement.cut.value_or(placement.from.last());
    if (placement.image(cut).x <= placement.to.left || placement.image(cut).y <= placement.to.top)
        return too_small(placement);
    return BoxRebuilder(boxes, placement).run();
}

Result<std::vector<Canvas>> lay_out_label(std::string_view text, const Style& pen,
                                          const Cell& blank) {
    std::vector<Canvas> rows;
    if (trimmed(text).empty()) return rows;
    std::string lines = boost::replace_all_copy(std::string(text), "\r\n", "\n");
    std::ranges::replace(lines, '\r', '\n');
    for (const auto part : std::views::split(lines, '\n')) {
        const std::string_view line = trimmed({part.begin(), part.end()});
        HANJI_ASSIGN(const Size size, lay_out(line, [](Point, const Glyph&) {}));
        if (size.width + 4 > max_box_side || std::ssize(rows) + 3 > max_box_side)
            return fail("a box has at most {} columns and rows", max_box_side);
        Canvas& row = rows.emplace_back(Size{std::max(size.width, 1), 1}, blank);
        HANJI_TRY(
            lay_out(line, [&](Point at, const Glyph& glyph) { row.put(at, Cell(glyph, pen)); }));
    }
    return rows;
}

Size size_of(const std::vector<Canvas>& rows) {
    Size size{0, static_cast<int>(rows.size())};
    for (const Canvas& row : rows) size.width = std::max(size.width, row.size().width);
    return size;
}

Canvas draw_box(Size size, const Ink& ink, const std::vector<Canvas>& rows, const Cell& blank,
                bool is_frame) {
    Canvas cells(size, blank);
    for_each_wall_cell(cells.bounds(), [&](Point place) {
        cells.put(place, ink.cell(wall_ways(cells.bounds(), place)));
    });
    if (is_frame) {
        if (!rows.empty()) write_title(cells, rows.front());
        return cells;
    }
    int y = (size.height - size_of(rows).height) / 2;
    for (const Canvas& row : rows)
        cells.copy(row, row.bounds(), {(size.width - row.size().width) / 2, y++});
    return cells;
}

}  // namespace hanji::diagram
