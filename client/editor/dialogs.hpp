#pragma once

#include "client/editor/state.hpp"

namespace hanji::editor {

// help.cpp
void open_help(State& state);
void open_text(State& state, std::string title, std::vector<std::string> lines);

// prompt.cpp
void open_prompt(State& state);

}  // namespace hanji::editor
