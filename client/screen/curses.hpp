#pragma once

// Without this, curses turns erase, move, clear and the like into macros.
#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace hanji {

/// A string of the terminal's terminfo entry, or nothing.
inline const char* capability(const char* name) {
    const char* value = tigetstr(name);
    return value == nullptr || reinterpret_cast<std::intptr_t>(value) == -1 ? "" : value;
}

}  // namespace hanji
