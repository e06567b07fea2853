#pragma once

#include "common/canvas/canvas.hpp"
#include "common/drawing/edit.hpp"

/// The functions of the command table. Each turns a command, whose arguments have been checked,
/// into writes. Call them through edit_of().
namespace hanji::tools {

// rectangles.cpp
Result<Diff> put(const Canvas& canvas, const Command& command);
Result<Diff> row(const Canvas& canvas, const Command& command);
Result<Diff> col(const Canvas& canvas, const Command& command);
Result<Diff> rect(const Canvas& canvas, const Command& command);
Result<Diff> clear(const Canvas& canvas, const Command& command);
Result<Diff> erase(const Canvas& canvas, const Command& command);

// line_drawing.cpp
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

// replace_colour.cpp
Result<Diff> replace_colour(const Canvas& canvas, const Command& command);

// blocks.cpp
Result<Diff> copy(const Canvas& canvas, const Command& command);
Result<Edit> move(const Canvas& canvas, const Command& command);
Result<Edit> flip(const Canvas& canvas, const Command& command);
Result<Diff> paste(const Canvas& canvas, const Command& command);
Result<Edit> shift(const Canvas& canvas, const Command& command);

// flood_fill.cpp
Result<Diff> flood_fill(const Canvas& canvas, const Command& command);
Result<Diff> pour(const Canvas& canvas, const Command& command);

// text.cpp
Result<Diff> text(const Canvas& canvas, const Command& command);

// letters.cpp
Result<Diff> shift_ascii(const Canvas& canvas, const Command& command);
Result<Diff> change_case(const Canvas& canvas, const Command& command);

// resizing.cpp
Result<Diff> new_canvas(const Canvas& canvas, const Command& command);
Result<Diff> resize(const Canvas& canvas, const Command& command);
Result<Edit> insert_or_delete(const Canvas& canvas, const Command& command);

// box_commands.cpp
Result<Edit> node(const Canvas& canvas, const Command& command);
Result<Edit> label(const Canvas& canvas, const Command& command);
Result<Edit> stretch(const Canvas& canvas, const Command& command);
Result<Edit> reshape(const Canvas& canvas, const Command& command);
Result<Edit> restyle(const Canvas& canvas, const Command& command);
Result<Edit> branch(const Canvas& canvas, const Command& command);
Result<Edit> enclose(const Canvas& canvas, const Command& command);
Result<Edit> duplicate(const Canvas& canvas, const Command& command);
Result<Edit> remove_box(const Canvas& canvas, const Command& command);

// arranging.cpp
Result<Edit> nudge(const Canvas& canvas, const Command& command);
Result<Edit> align(const Canvas& canvas, const Command& command);
Result<Edit> spread(const Canvas& canvas, const Command& command);

// tidying.cpp
Result<Edit> tidy(const Canvas& canvas, const Command& command);

// connector_commands.cpp
Result<Edit> connect(const Canvas& canvas, const Command& command);
Result<Edit> disconnect(const Canvas& canvas, const Command& command);
Result<Edit> unlink(const Canvas& canvas, const Command& command);
Result<Edit> relink(const Canvas& canvas, const Command& command);
Result<Edit> bend(const Canvas& canvas, const Command& command);
Result<Edit> caption(const Canvas& canvas, const Command& command);
Result<Edit> rewire(const Canvas& canvas, const Command& command);

}  // namespace hanji::tools
