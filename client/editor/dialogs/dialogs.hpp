#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

// help.cpp
void open_help(Context& context);
void open_text(Context& context, std::string title, std::vector<std::string> lines);

void open_invite(Context& context, const std::string& invite);

// colour_picker.cpp
void open_colour_picker(Context& context);
void open_brush_chooser(Context& context);

// history_views.cpp
void open_player(Context& context);
void ask_cell_history(Context& context);

// side_pane.cpp
void open_chat(Context& context);

}  // namespace hanji::editor
