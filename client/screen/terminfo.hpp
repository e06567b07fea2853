#pragma once

#include <string>

#include "client/input/decoder.hpp"

namespace hanji {

/// What ncurses' database says of the terminal in TERM.
struct TerminfoEntry {
    /// Whether it moves its cursor as ECMA-48 says.
    bool is_like_xterm = true;
    InputDecoder::Sequences keys;
    /// What a full-screen program sends at its start.
    std::string full_screen_sequence = "\x1b[?1049h\x1b[?1h\x1b=";

    /// A terminal that the database lacks is most likely a new one, and is taken for an xterm.
    static TerminfoEntry look_up();
};

}  // namespace hanji
