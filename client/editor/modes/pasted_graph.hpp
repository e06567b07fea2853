#pragma once

#include <string>

namespace hanji::editor {

class Context;

/// If the text is Mermaid or DOT, asks whether to draw it or to write it, and returns true.
bool offer_to_draw(Context& context, const std::string& text);

}  // namespace hanji::editor
