#pragma once

#include "common/passage/block_comments.hpp"

// Finds the passages of a text.
namespace hanji {

/// The fenced or indented block, comment, quote or paragraph that has the line with this index.
Result<Passage> passage_at(const Lines& text, Syntax syntax, int line);
/// Just these lines, without their common margin.
Result<Passage> passage_of_lines(const Lines& text, Syntax syntax, LineRange lines);
/// For a text that was cut out of a file: all of it, without its common margin, or without the
/// lines of a fence or comment that goes around it all.
Passage passage_of_excerpt(const Lines& text);

struct FoundDiagram {
    Passage passage;
    /// Its first few words, to know it by.
    std::string words;
};

inline constexpr std::size_t max_found_diagrams = 1000;

/// The passages that have lines drawn in them. A text that is mostly drawing is one picture, so
/// its paragraphs do not count.
std::vector<FoundDiagram> diagrams_in(const Lines& text, Syntax syntax);

}  // namespace hanji
