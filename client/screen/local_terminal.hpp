#pragma once

#include <memory>

#include "client/input/decoder.hpp"
#include "client/view/surface.hpp"

namespace hanji {

/// Succeeds if there is a terminal that can show Hanji, and says what is wrong otherwise.
Result<> check_terminal();

/// For a full-screen program that ran this one without leaving its screen: goes back to the
/// alternate screen, which closing a LocalTerminal has left, and has that program draw it again.
void return_to_full_screen();

/// The terminal on stdin and stdout, taken over for as long as this exists. ncurses only draws:
/// it misreads the mouse under tmux, and knows nothing of drags or pastes.
class LocalTerminal {
public:
    static Result<std::unique_ptr<LocalTerminal>> open();
    LocalTerminal(const LocalTerminal&) = delete;
    LocalTerminal& operator=(const LocalTerminal&) = delete;
    ~LocalTerminal();

    /// Asks the terminal, which may have been resized.
    Size measure();
    void show(const Surface& surface);
    /// The next show() redraws everything.
    void repaint();
    void copy_to_clipboard(std::string_view text);

    /// Gives the terminal back as it was, until take_back().
    void release();
    void take_back();

    InputDecoder::Sequences key_sequences() const;

private:
    struct State;
    explicit LocalTerminal(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace hanji
