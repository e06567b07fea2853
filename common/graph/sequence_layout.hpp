#pragma once

#include "common/graph/sequence.hpp"

namespace hanji::graph {

/// Where the parts of a sequence diagram go.
struct SequenceLayout {
    struct Lifeline {
        int column = 0;
        Words label;
        /// The box at the top. Another stands at `end`, unless it is cut short.
        Rect head;
        int end = 0;
        bool is_cut_short = false;
    };
    /// A message's arrow and its words; a note's box; a fragment's frame, divider or nothing. For
    /// an activation, `area` is the cell where it begins or ends.
    struct Mark {
        Rect area;
        Words words;
        Rect words_area;
    };

    Size size;
    std::vector<Lifeline> lifelines;
    /// For each event, and for each team.
    std::vector<Mark> marks;
    std::vector<Mark> teams;
};

/// Narrows the labels until it fits `width`, as far as they can be.
SequenceLayout lay_out(const Sequence& sequence, int width);

}  // namespace hanji::graph
