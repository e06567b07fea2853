#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

/// Where a key that moves the cursor would take it, Shift aside. Nothing for other keys.
std::optional<Point> destination_of(KeyPress press, const Context& context);

}  // namespace hanji::editor
