#include <cmath>

#include "common/drawing/painter.hpp"
#include "common/drawing/segment.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

/// How many cells of row `y` lie between the ellipse and each side of its box.
int inset_of(Rect box, int y) {
    const auto half_chord = [&](double from_middle) {
        return std::sqrt(1 - std::pow(2 * from_middle / box.height(), 2));
    };
    // Scaled so that the widest row touches the box, also when the middle falls between two rows.
    const double share = half_chord(y - box.top + 0.5 - box.height() / 2.0) /
                         half_chord(box.height() % 2 == 0 ? 0.5 : 0);
    return std::min(static_cast<int>(std::lround(box.width() * (1 - share) / 2)),
                    (box.width() - 1) / 2);
}

}  // namespace

Result<Diff> stroke(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    Painter painter(canvas, command.area());
    // Row by row, so that wide glyphs do not overlap.
    Rect run;
    for_each_point_between(command.point(0), command.point(2), canvas.bounds(), [&](Point place) {
        if (place.y != run.top) painter.fill(std::exchange(run, {}), ink);
        run = run | Rect::at(place);
    });
    painter.fill(run, ink);
    return std::move(painter).finish();
}

Result<Diff> outline(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    const Rect box = command.area();
    const int width = ink.glyph().width();
    const int last_column = box.left + std::max(0, box.width() / width - 1) * width;
    Painter painter(canvas);
    for (const int y : {box.top, box.bottom - 1})
        painter.fill({box.left, y, box.right, y + 1}, ink);
    for (const int x : {box.left, last_column})
        painter.fill({x, box.top + 1, x + width, box.bottom - 1}, ink);
    return std::move(painter).finish();
}

Result<Diff> ellipse(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Cell ink, ink_of(command));
    const Rect box = command.area();
    const bool filled = command.choice<bool>(4);
    Painter painter(canvas, box);
    for (int y = std::max(box.top, 0); y < std::min(box.bottom, canvas.size().height); ++y) {
        const int inset = inset_of(box, y);
        const Rect row{box.left + inset, y, box.right - inset, y + 1};
        const bool solid = filled || y == box.top || y == box.bottom - 1;
        // The outline reaches in as far as the narrower neighbouring row begins.
        const int thickness = solid ? row.width()
                                    : std::max({ink.glyph().width(), inset_of(box, y - 1) - inset,
                                                inset_of(box, y + 1) - inset});
        if (thickness >= (row.width() + 1) / 2) {
            painter.fill(row, ink);
        } else {
            painter.fill({row.left, y, row.left + thickness, y + 1}, ink);
            painter.fill({row.right - thickness, y, row.right, y + 1}, ink);
        }
    }
    return std::move(painter).finish();
}

}  // namespace hanji::tools
