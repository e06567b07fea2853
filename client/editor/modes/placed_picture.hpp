#pragma once

#include "common/drawing/command.hpp"

// Puts a whole picture on the canvas.
namespace hanji::editor {

class Context;

/// The commands that paste the cells of a picture at `position` which lie in `area`. Each fits in
/// a packet.
std::vector<Command> paste_in_parts(const Canvas& picture, Point position, Rect area,
                                    Opacity opacity);

/// Lets the picture float with the cursor, until it is dropped as one step. Fails if it is blank
/// or too large.
Result<> float_picture(Context& context, const Canvas& picture);

}  // namespace hanji::editor
