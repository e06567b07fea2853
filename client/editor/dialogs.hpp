#pragma once

#include "client/editor/state.hpp"

namespace hanji::editor {

// help.cpp
void open_help(State& state);
void open_text(State& state, std::string title, std::vector<std::string> lines);

void open_invite(State& state, const std::string& invite);

// prompt.cpp
void open_prompt(State& state);
void open_resize_prompt(State& state);

// colour_picker.cpp
void open_colour_picker(State& state);
void open_brush_chooser(State& state);

// history_views.cpp
void open_player(State& state);
void ask_cell_history(State& state);

// side_pane.cpp
void open_chat(State& state);

}  // namespace hanji::editor
