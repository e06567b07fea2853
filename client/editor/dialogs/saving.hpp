#pragma once

#include "client/editor/context.hpp"

namespace hanji::editor {

/// Whether the canvas differs from its picture's file.
bool is_modified(const Context& context);

void save(Context& context);
/// With work that is not saved, it takes a second time.
void quit(Context& context);

}  // namespace hanji::editor
