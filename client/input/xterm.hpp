#pragma once

#include "client/input/events.hpp"

// The forms in which xterm and its many followers report keys and the mouse.
namespace hanji {

// Mouse buttons, drags, reports beyond column 223, and marks around pastes.
inline constexpr std::string_view xterm_reports_on = "\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h";
inline constexpr std::string_view xterm_reports_off =
    "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l";

/// Puts a text, given in base64, on the clipboard. Empty if that `term` cannot take it.
std::string xterm_copy_sequence(std::string_view term, std::string_view base64_text);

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
