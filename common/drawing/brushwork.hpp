#pragma once

#include "common/drawing/table.hpp"

// What a command's brush does to it: its size, its mirror, and which colour it paints.
namespace hanji {

inline constexpr int max_brush_size = 16;

/// The command with as much of `brush` as applies to it. Commands that move cells, change shapes
/// or change the canvas's size take none.
Command with_brush(Command command, Brush brush);

/// Succeeds if the brush is within its limits, and all of it applies to the command.
Result<> check_brush(const Command& command);

/// What a square brush covers as it passes over `area`. An even size reaches further right and
/// down.
constexpr Rect widened(Rect area, int size) {
    return {area.left - (size - 1) / 2, area.top - (size - 1) / 2, area.right + size / 2,
            area.bottom + size / 2};
}

constexpr bool mirrors(Brush brush, Axis axis) {
    return brush.mirror == Brush::Mirror::both ||
           brush.mirror == (axis == Axis::across ? Brush::Mirror::across : Brush::Mirror::down);
}

/// Whether the command's Y counts half rows.
constexpr bool counts_pixels(Verb verb) {
    return verb == Verb::pixel || verb == Verb::pour;
}

/// What `function` draws with the command's brush. The mirrors stand in the canvas's middle.
Result<Diff> draw_with_brush(CommandSpec::Draw function, const Canvas& canvas,
                             const Command& command);

}  // namespace hanji
