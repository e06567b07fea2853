#pragma once

#include "client/editor/keymap.hpp"

namespace hanji::cli {

/// The standard keys, changed as the user's file says.
Result<editor::Keymap> user_keymap();

}  // namespace hanji::cli
