#pragma once

#include "common/drawing/edit.hpp"

namespace hanji {

struct LineChange {
    Canvas canvas;
    Stage stage;
};

/// Inserts or deletes the row or column `index`, which must be in range. The lines that a new one
/// parts are stretched across it.
Result<LineChange> change_line(const Canvas& canvas, Stage::Kind kind, int index);

/// The cells of that row or column.
constexpr Rect cells_of_line(Size canvas, Line line, int index) {
    return line == Line::row ? Rect{0, index, canvas.width, index + 1}
                             : Rect{index, 0, index + 1, canvas.height};
}

}  // namespace hanji
