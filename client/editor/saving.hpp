#pragma once

#include "client/editor/state.hpp"

namespace hanji::editor {

/// Whether the canvas differs from its picture's file.
bool is_modified(const State& state);

void save(State& state);
/// With work that is not saved, it takes a second time.
void quit(State& state);

}  // namespace hanji::editor
