#pragma once

#include <functional>

#include "common/drawing/edit.hpp"

namespace hanji {

struct LineChange {
    Canvas canvas;
    Stage stage;
};

/// Inserts or deletes the row or column `index`, which must be in range. The lines that a new one
/// parts are stretched across it.
Result<LineChange> change_line(const Canvas& canvas, Stage::Kind kind, int index);

/// Stretching leaves a gap where a new row or column parts a connector from its wall, its label or
/// a line that it goes under. This closes those at the cells that are `wanted`, in `change.canvas`,
/// and returns the stage that does so.
std::optional<Stage> close_gaps(const Canvas& before, LineChange& change,
                                const std::function<bool(Point)>& wanted);

/// The cells of that row or column.
constexpr Rect cells_of_line(Size canvas, Line line, int index) {
    return line == Line::row ? Rect{0, index, canvas.width, index + 1}
                             : Rect{index, 0, index + 1, canvas.height};
}

}  // namespace hanji
