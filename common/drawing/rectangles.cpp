#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

Result<Diff> paint(const Canvas& canvas, Rect area, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    Painter painter(canvas);
    painter.fill(area, ink);
    return std::move(painter).finish();
}

}  // namespace

Result<Diff> put(const Canvas& canvas, const Command& command) {
    return paint(canvas, Rect::at(command.point()), command);
}

Result<Diff> row(const Canvas& canvas, const Command& command) {
    return paint(canvas, Rect::at({0, command.numbers[0]}, {canvas.size().width, 1}), command);
}

Result<Diff> col(const Canvas& canvas, const Command& command) {
    return paint(canvas, Rect::at({command.numbers[0], 0}, {1, canvas.size().height}), command);
}

Result<Diff> rect(const Canvas& canvas, const Command& command) {
    return paint(canvas, command.area(), command);
}

Result<Diff> clear(const Canvas& canvas, const Command& /*command*/) {
    return Diff{.fills = {{canvas.bounds(), canvas.blank()}}};
}

Result<Diff> erase(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Rect area, clip(canvas, command.area()));
    return Diff{.fills = {{area, canvas.blank()}}};
}

}  // namespace hanji::tools
