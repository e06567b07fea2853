#pragma once

#include "common/canvas/canvas.hpp"
#include "common/drawing/command.hpp"

namespace hanji {

/// The cell that a command draws with: its glyph in its pen.
Result<Cell> ink_of(const Command& command);

/// The part of `area` that is on the canvas, or the refusal if there is none.
Result<Rect> clip(const Canvas& canvas, Rect area);

/// Collects the writes of one command, clipped to a canvas.
class Painter {
public:
    /// `extent` is for a refusal to name, if the caller clips before it paints.
    explicit Painter(const Canvas& canvas, Rect extent = {})
        : canvas_(canvas), attempted_(extent) {}

    /// A wide glyph repeats from the left of `area`, and is left out where it would be cut. An
    /// area of one column grows to hold it.
    void fill(Rect area, const Cell& cell);
    void put(Point place, const Cell& cell) { fill(Rect::at(place), cell); }

    /// The writes, or a refusal if none of them was on the canvas.
    Result<Diff> finish() &&;

private:
    void fill_clipped(Rect area, const Cell& cell);

    const Canvas& canvas_;
    Rect attempted_;
    bool wide_glyph_cut_ = false;
    Diff diff_;
};

}  // namespace hanji
