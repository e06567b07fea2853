#pragma once

#include "client/view/line_editor.hpp"

namespace hanji::editor {

/// Draws a line of input over the two lowest bars, with a hint above it.
void draw_question(Surface& surface, std::string_view title, const LineEditor& line,
                   std::string_view hint);

}  // namespace hanji::editor
