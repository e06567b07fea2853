#pragma once

#include "client/editor/state.hpp"

// The keys that write text at the cursor. A word, with the spaces after it, is one step.
namespace hanji::editor {

void type_character(State& state, char32_t character);
/// Goes to the next row, in the column where the typing began.
void start_next_line(State& state);
void erase_before_cursor(State& state);
void erase_at_cursor(State& state);

/// The last of the words that began at `word_starts` is being undone.
void return_to_word_start(State& state, std::vector<Point> word_starts);

}  // namespace hanji::editor
