#pragma once

#include "client/view/surface.hpp"

namespace hanji::editor {

class Context;

/// Draws other people's cursors and names over the canvas, and at its edges the signs of what is
/// out of sight. They hide none of the picture.
void draw_signs(Surface& surface, const Context& context);

}  // namespace hanji::editor
