#pragma once

#include <optional>

#include "common/canvas/canvas.hpp"
#include "common/formats/losses.hpp"
#include "common/text/escapes.hpp"

namespace hanji {

/// A cursor on paper that grows as it is written on. When to wrap is up to the caller.
class Teletype {
public:
    /// Without a width, the paper is as wide as its longest row.
    Teletype(std::optional<int> width, Losses& losses) : width_(width), losses_(losses) {}

    Point cursor() const { return cursor_; }
    void move_to(Point place);
    /// Whether the row lacks room for this many more columns.
    bool is_full(int columns = 1) const { return width_ && cursor_.x + columns > *width_; }

    /// Writes at the cursor, and moves on. Fails if the picture would be too large.
    Result<> put(const Cell& cell);
    /// Goes to the start of the next row. The row that it leaves counts, even if it is empty.
    Result<> end_row();
    /// Obeys a sequence that moves the cursor or clears the screen, and says whether it was one.
    bool obey(const Escape& escape);
    /// Fills the part of `area` that has been used, or that lies within the width.
    Result<> erase(Rect area, const Cell& blank);

    Canvas finish() &&;

private:
    Result<> reach(Point last);

    std::optional<int> width_;
    Losses& losses_;
    bool has_ink_ = false;
    /// It grows by doubling, so it may be larger than `used_`.
    Canvas paper_;
    Size used_{1, 1};
    Point cursor_;
    Point saved_;
    std::int64_t cells_erased_ = 0;
};

}  // namespace hanji
