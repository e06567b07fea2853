#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/canvas/geometry.hpp"

namespace hanji::graph {

/// A label, broken into rows.
struct Words {
    std::vector<std::string> rows;
    std::vector<int> widths;
    Size size;

    bool empty() const { return rows.empty(); }
};

/// Keeps the label's own line breaks, and breaks longer lines into rows of similar width. A word is
/// never broken, so a row may be wider than `width`.
Words wrapped(std::string_view label, int width);

/// As wrapped(), but wider, or without the label's line breaks, where that is needed.
Words wrapped_within(std::string_view label, int width, int most_rows);

/// With spaces for its line breaks.
std::string in_one_row(std::string_view label);

}  // namespace hanji::graph
