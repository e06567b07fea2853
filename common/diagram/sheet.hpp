#pragma once

#include <vector>

#include "common/canvas/carry.hpp"
#include "common/diagram/boxes.hpp"

namespace hanji::diagram {

/// A canvas that is being changed. It grows to the right and down as it is written.
class Sheet {
public:
    /// Nothing may be written beyond `limit`.
    Sheet(const Boxes& original, Size limit)
        : original_(&original),
          canvas_(original.grid().canvas()),
          size_(canvas_.size()),
          limit_(limit) {}

    /// It stays valid while this object is changed or assigned to.
    Grid grid() const { return Grid(canvas_); }
    /// It is good until the next change.
    Boxes boxes() const { return original_->on(grid()); }
    /// The size that the canvas has come to.
    Size size() const { return size_; }
    Rect reach() const { return Rect::of(limit_); }
    Rect touched() const { return touched_; }
    const std::vector<Carry>& carries() const { return carries_; }

    void put(Point place, const Cell& cell);
    void erase(Rect area);
    /// Writes all of the block, or unless it is `solid`, all but its blanks.
    void paste(const Canvas& block, Point to, bool solid);
    /// Notes where cells of the original canvas have gone.
    void note(const Carry& carry) { carries_.push_back(carry); }

    Result<Canvas> finish() const;

private:
    void make_room(Rect area);

    const Boxes* original_;
    /// It may be larger than `size_`, since each change of size costs a step for every tile.
    Canvas canvas_;
    Size size_;
    Size limit_;
    Rect touched_;
    std::vector<Carry> carries_;
};

}  // namespace hanji::diagram
