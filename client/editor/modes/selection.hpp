#pragma once

#include "client/editor/context.hpp"

// What can be done with a selection. Without one, these act on the glyph at the cursor.
namespace hanji::editor {

/// Moves the cursor, and selects from where the selection began to there.
void extend_selection(Context& context, Point to);
/// Makes the arrows select without Shift, which some terminals do not report.
void toggle_selecting(Context& context);
void select_all(Context& context);

void copy_selection(Context& context);
void cut_selection(Context& context);
void erase_selection(Context& context);
void fill_selection(Context& context);
void tint_selection(Context& context);
void flip_selection(Context& context, Axis axis);

// These float a block, which follows the cursor until it is dropped.
void begin_move(Context& context);
void begin_paste(Context& context);
void toggle_opacity(Context& context);

/// Writes text from the terminal as one block at the cursor.
void paste_text(Context& context, const Paste& paste);

}  // namespace hanji::editor
