#pragma once

#include "client/input/events.hpp"
#include "common/diagram/ways.hpp"

// What keys and buttons do to the selected shapes. Without any, they take the one at the cursor.
namespace hanji::editor {

class Context;

/// Returns false, and says so, if there is none.
bool select_shape_at_cursor(Context& context);
/// Takes the keys that mean something else while shapes are selected, and returns whether it has.
bool handle_shape_key(Context& context, KeyPress press);

void label_shape(Context& context);
void duplicate_shapes(Context& context);
/// The next style for boxes, and dashes or none for a connector.
void restyle_shapes(Context& context);
/// A connector's head goes to its other end, then to both, and then away.
void change_heads(Context& context);
void frame_shapes(Context& context);
void arrange_shapes(Context& context);
/// Asks for a direction. Takes the diagram that has the selected boxes, or else all that there is.
void tidy_shapes(Context& context);
void remove_shapes(Context& context);

/// Adds a box that is connected to the one at the cursor, and starts its label. Where the cursor is
/// in none, it adds one there.
void add_box(Context& context, diagram::Way way);

}  // namespace hanji::editor
