#pragma once

#include "common/canvas/canvas.hpp"
#include "common/drawing/command.hpp"

/// The functions of the command table. Each turns a command, whose arguments have been checked,
/// into writes. Call them through draw().
namespace hanji::tools {

// rectangles.cpp
Result<Diff> put(const Canvas& canvas, const Command& command);
Result<Diff> row(const Canvas& canvas, const Command& command);
Result<Diff> col(const Canvas& canvas, const Command& command);
Result<Diff> rect(const Canvas& canvas, const Command& command);
Result<Diff> clear(const Canvas& canvas, const Command& command);
Result<Diff> erase(const Canvas& canvas, const Command& command);

// diagram.cpp
Result<Diff> box(const Canvas& canvas, const Command& command);
Result<Diff> connector(const Canvas& canvas, const Command& command);

// shapes.cpp
Result<Diff> stroke(const Canvas& canvas, const Command& command);
Result<Diff> outline(const Canvas& canvas, const Command& command);
Result<Diff> ellipse(const Canvas& canvas, const Command& command);

// brushes.cpp
Result<Diff> pixel(const Canvas& canvas, const Command& command);
Result<Diff> shade(const Canvas& canvas, const Command& command);
Result<Diff> recolour(const Canvas& canvas, const Command& command);

// blocks.cpp
Result<Diff> copy_or_move(const Canvas& canvas, const Command& command);
Result<Diff> paste(const Canvas& canvas, const Command& command);
Result<Diff> shift(const Canvas& canvas, const Command& command);

// flip.cpp
Result<Diff> flip(const Canvas& canvas, const Command& command);

// flood_fill.cpp
Result<Diff> flood_fill(const Canvas& canvas, const Command& command);

// text.cpp
Result<Diff> text(const Canvas& canvas, const Command& command);

// letters.cpp
Result<Diff> shift_ascii(const Canvas& canvas, const Command& command);
Result<Diff> change_case(const Canvas& canvas, const Command& command);

// layout.cpp
Result<Diff> new_canvas(const Canvas& canvas, const Command& command);
Result<Diff> resize(const Canvas& canvas, const Command& command);
Result<Diff> insert_or_delete(const Canvas& canvas, const Command& command);

}  // namespace hanji::tools
