#pragma once

#include "client/editor/state.hpp"

// What can be done with a selection. Without one, these act on the glyph at the cursor.
namespace hanji::editor {

/// Moves the cursor, and selects from where the selection began to there.
void extend_selection(State& state, Point to);
/// Makes the arrows select without Shift, which some terminals do not report.
void toggle_selecting(State& state);
void select_all(State& state);

void copy_selection(State& state);
void cut_selection(State& state);
void erase_selection(State& state);
void fill_selection(State& state);
void tint_selection(State& state);
void flip_selection(State& state, Axis axis);

// These float a block, which follows the cursor until it is dropped.
void begin_move(State& state);
void begin_paste(State& state);
void toggle_opacity(State& state);

/// Writes text from the terminal as one block at the cursor.
void paste_text(State& state, const Paste& paste);

}  // namespace hanji::editor
