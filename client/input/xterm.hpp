#pragma once

#include "client/input/events.hpp"

// The forms in which xterm and its many followers report keys and the mouse, and those that
// kitty's keyboard protocol adds.
namespace hanji {

struct Decoded {
    /// The bytes used. 0 means that more are needed.
    std::size_t length = 0;
    std::optional<InputEvent> event;
};

/// `bytes` must start with Esc [ or Esc O.
Decoded decode_xterm(std::string_view bytes);

/// The key that sends this character, if any does.
std::optional<KeyPress> key_of_character(char32_t code);

}  // namespace hanji
