#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/canvas/canvas.hpp"

namespace hanji {

/// One frame: what a terminal is to show. Drawing is clipped, and never leaves half a wide glyph.
class Surface {
public:
    explicit Surface(Size size) : size_(size), cells_(size.area()) {}

    Size size() const { return size_; }
    Rect bounds() const { return Rect::of(size_); }
    const Cell& at(Point place) const { return cells_[index_of(place)]; }
    std::string row_text(int y) const;

    /// Calls `visit(place, cell)` in reading order for each glyph that differs from `before`, which
    /// must have the same size.
    template <class Visit>
    void for_each_change(const Surface& before, Visit visit) const {
        for_each_point(bounds(), [&](Point place) {
            if (const Cell& cell = at(place); cell != before.at(place) && !cell.is_right_half())
                visit(place, cell);
        });
    }

    /// A wide glyph is given by its left half.
    void put(Point place, const Cell& cell) {
        if (!bounds().contains(place)) return;
        Cell& target = cells_[index_of(place)];
        if (cell.glyph().is_wide() || target.glyph().is_wide()) return put_among_wide(place, cell);
        target = cell;
    }
    void fill(Rect area, const Cell& cell);
    /// Keeps the glyph. Both halves of a wide one change.
    void restyle(Point place, const Style& style);

    /// Writes one line, up to column `limit`, and returns the column after it. Text that does not
    /// fit ends in an ellipsis.
    int write(Point place, std::string_view text, const Style& style = {},
              int limit = max_canvas_side);

    /// Where the terminal's cursor stands. Without a place it is hidden.
    std::optional<Point> cursor;

private:
    std::size_t index_of(Point place) const {
        return std::size_t{1} * place.y * size_.width + place.x;
    }
    void put_among_wide(Point place, const Cell& cell);
    void break_wide_glyph(Point place);

    Size size_;
    std::vector<Cell> cells_;
};

}  // namespace hanji
