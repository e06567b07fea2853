#pragma once

#include "client/editor/state.hpp"

namespace hanji::editor {

// keys.cpp
void handle_key(State& state, KeyPress press);
/// Makes a glyph of the strip the brush. Unless something is about to use the brush, it types it
/// too.
void use_strip_glyph(State& state, std::size_t index);

// mouse.cpp
void handle_mouse(State& state, const Mouse& mouse);

}  // namespace hanji::editor
