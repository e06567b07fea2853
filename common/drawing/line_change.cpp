#include "common/drawing/line_change.hpp"

#include "common/diagram/ink.hpp"

namespace hanji {

Result<LineChange> change_line(const Canvas& canvas, Stage::Kind kind, int index) {
    const Stage shape{kind};
    const Point growth = shape.growth();
    const diagram::Way onward =
        shape.line() == Line::row ? diagram::Way::down : diagram::Way::right;
    HANJI_ASSIGN(const Size size,
                 canvas_size(canvas.size().width + growth.x, canvas.size().height + growth.y));
    const Rect line = cells_of_line(canvas.size(), shape.line(), index);
    const Point rest = shape.inserts() ? line.origin() : line.origin() + onward;
    const Carry carry{{rest.x, rest.y, canvas.size().width, canvas.size().height}, rest + growth};

    Canvas result = canvas;
    result.resize(size);
    apply_carry(carry, canvas, result);
    if (shape.inserts()) {
        result.fill(line, canvas.blank());
        const diagram::Grid grid(canvas);
        diagram::for_each_mark(grid, line, [&](Point place) {
            if (const auto cell = diagram::stretched(grid, place + back(onward), place, onward))
                result.put(place, *cell);
        });
    }
    Stage stage = make_stage(canvas, result, {carry}, line, /*vacated=*/line);
    stage.kind = kind;
    stage.index = index;
    return LineChange{std::move(result), std::move(stage)};
}

}  // namespace hanji
