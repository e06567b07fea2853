#pragma once

#include <termios.h>

#include "client/terminal/terminal_writer.hpp"

namespace hanji {

/// Succeeds if there is a terminal that can show Hanji, and says what is wrong otherwise.
Result<> check_terminal();

/// For a full-screen program that ran this one without leaving its screen: goes back to the
/// alternate screen, which closing a LocalTerminal has left, and has that program draw it again.
void return_to_full_screen();

/// The terminal on stdin and stdout, taken over for as long as this exists. It is given back even
/// if the program crashes. Call check_terminal() first.
class LocalTerminal {
public:
    LocalTerminal();
    LocalTerminal(const LocalTerminal&) = delete;
    LocalTerminal& operator=(const LocalTerminal&) = delete;
    ~LocalTerminal();

    /// Asks the terminal, which may have been resized.
    static Size measure();
    void show(Surface frame);
    /// The next show() redraws everything.
    void repaint() { writer_.repaint(); }
    void serve(const TerminalRequests& requests);

    /// Gives the terminal back as it was, until take_back().
    void release();
    void take_back();

private:
    termios modes_{};
    TerminalWriter writer_;
};

}  // namespace hanji
