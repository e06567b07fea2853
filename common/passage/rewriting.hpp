#pragma once

#include "common/passage/passage.hpp"

namespace hanji {

struct NewLine {
    std::string text;
    /// The index of the text's line that it is, or replaces.
    std::optional<int> source;
};

/// The lines that take the passage's place once its canvas has these rows. A row that looks as it
/// did is the line that it was, wherever it is now. Any other gets the margin, and the tabs of the
/// lines around it. Blank rows at the end count only if the passage had them.
///
/// Fails if a row would end the comment or the fence.
Result<std::vector<NewLine>> rewrite(const Lines& text, const Passage& passage, Lines rows);

/// Where some lines of a text are after it has been changed. If they have been changed too, these
/// are the lines between their old neighbours. Nothing if that cannot be told.
std::optional<LineRange> relocate(const Lines& before, LineRange lines, const Lines& after);

}  // namespace hanji
