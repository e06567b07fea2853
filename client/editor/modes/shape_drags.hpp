#pragma once

// The gestures that change shapes.
namespace hanji::editor {

class Context;

/// Selects the shape at the cursor, and begins what a drag from that part of it does. Returns false
/// if there is none.
bool grab_shape(Context& context);

/// The selected boxes go with the cursor.
void lift_boxes(Context& context);

}  // namespace hanji::editor
