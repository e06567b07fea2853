#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

/// The glyphs for F1 to F10.
std::span<const std::u32string_view> glyph_sets();

void handle_key(Context& context, KeyPress press);
/// Makes a glyph of the strip the brush. Unless something is about to use the brush, it types it
/// too.
void use_strip_glyph(Context& context, std::size_t index);

// mouse.cpp
void handle_mouse(Context& context, const Mouse& mouse);

}  // namespace hanji::editor
