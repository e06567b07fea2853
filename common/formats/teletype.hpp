#pragma once

#include <optional>

#include "common/formats/picture.hpp"
#include "common/text/escapes.hpp"

namespace hanji {

/// A cursor on paper that grows as it is written on.
class Teletype {
public:
    /// Without a width, the paper is as wide as its longest row.
    Teletype(std::optional<int> width, Losses& losses) : width_(width), losses_(losses) {}

    Point cursor() const { return cursor_; }
    void move_to(Point place);
    /// Whether the row lacks room for this many more columns.
    bool is_full(int columns = 1) const { return width_ && cursor_.x + columns > *width_; }

    /// Writes at the cursor, and moves on. It never wraps. Fails if the picture would be too large.
    Result<> put(const Cell& cell);
    /// As put(), but a glyph that does not fit the rest of the row starts the next one.
    Result<> put_wrapped(const Cell& cell);
    /// Goes to the start of the next row. The row that it leaves counts, even if it is empty.
    Result<> end_row();
    /// Obeys a sequence that moves the cursor, shifts, repeats or erases cells, or clears the
    /// screen, and says whether it was one. What it uncovers becomes `blank`.
    Result<bool> obey(const Escape& escape, const Cell& blank);
    void clear();
    /// Fills the part of `area` that has been used, or that lies within the width.
    Result<> erase(Rect area, const Cell& blank);
    /// As erase(), but the paper grows to hold the area.
    Result<> fill(Rect area, const Cell& cell);
    /// Moves the used part of `area` within it. The paper grows downwards as needed.
    Result<> shift(Rect area, Point by, const Cell& blank);
    /// Counts cells that are written without bytes of their own. The total is limited, or a small
    /// file that repeats itself could take very long.
    Result<> count_repeats(std::int64_t cells);

    /// Call it after each glyph, control or sequence, with the offset of the next. If a new row
    /// starts there, it records a RowStart, and calls `pen()` for that start's colours.
    template <class Pen>
    void note_offset(std::size_t offset, Pen pen) {
        while (starts_.back().row > cursor_.y) starts_.pop_back();
        if (cursor_.x == 0 && cursor_.y >= used_.height && cursor_.y > starts_.back().row)
            starts_.push_back({cursor_.y, offset, pen()});
    }
    std::vector<RowStart> row_starts() const { return starts_; }

    Canvas finish() &&;

private:
    bool move(const Escape& escape);
    Result<> reach(Point last);
    Result<> count_work(std::int64_t cells);
    Result<> insert_cells(int count, const Cell& blank);
    Result<> repeat(int count);

    std::optional<int> width_;
    Losses& losses_;
    bool has_ink_ = false;
    /// It grows by doubling, so it may be larger than `used_`.
    Canvas paper_;
    Size used_{1, 1};
    Point cursor_;
    Point saved_;
    std::optional<Cell> last_put_;
    std::int64_t work_ = 0;
    std::vector<RowStart> starts_{RowStart{}};
};

}  // namespace hanji
