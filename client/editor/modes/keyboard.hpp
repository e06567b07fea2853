#pragma once

#include "client/input/events.hpp"

namespace hanji::editor {

class Context;

/// Takes a key that has no action bound to it to the gesture, the selection, the tool or typing.
void handle_key(Context& context, KeyPress press);

}  // namespace hanji::editor
