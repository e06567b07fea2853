#pragma once

#include "client/editor/context.hpp"

// The keys that write text at the cursor. A word, with the spaces after it, is one step.
namespace hanji::editor {

void type_character(Context& context, char32_t character);
/// Goes to the next row, in the column where the typing began.
void start_next_line(Context& context);
void erase_before_cursor(Context& context);
void erase_at_cursor(Context& context);

/// The last of the words that began at `word_starts` is being undone.
void return_to_word_start(Context& context, std::vector<Point> word_starts);

}  // namespace hanji::editor
