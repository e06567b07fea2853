#pragma once

#include <string>

#include "common/drawing/command.hpp"

// The actions that change the brush, and those that paint without a gesture.
namespace hanji::editor {

class Context;

/// How the brush differs from the plain one, such as "size 3, mirror ↔". Empty if it does not.
std::string brush_state(Brush brush);

void grow_brush(Context& context);
void shrink_brush(Context& context);
void next_mirror(Context& context);
void next_paints(Context& context);

/// Makes the selection the pencil's stamp.
void stamp_selection(Context& context);
/// Changes the colour at the cursor to the pen's, in the selection or else everywhere.
void replace_colour_at_cursor(Context& context);

}  // namespace hanji::editor
