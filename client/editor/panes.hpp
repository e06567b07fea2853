#pragma once

#include "client/editor/state.hpp"

// The parts of the editor's screen.
namespace hanji::editor {

// canvas_pane.cpp
void draw_canvas(Surface& surface, const State& state);

// status_bar.cpp
void draw_status_bar(Surface& surface, const State& state);

}  // namespace hanji::editor
