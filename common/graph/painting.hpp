#pragma once

#include "common/diagram/ink.hpp"
#include "common/graph/layout.hpp"

namespace hanji::graph {

/// Cells, and what their reader should know.
struct Drawing {
    Canvas canvas;
    std::vector<std::string> remarks;
    /// What the cells do not show.
    std::vector<std::string> losses;
};

Result<Canvas> paint(const Graph& graph, const Layout& layout, bool in_ascii);

// What sequence diagrams are painted with too.

diagram::Ink ink_of(Stroke stroke, bool in_ascii);
void paint_walls(Canvas& canvas, Rect box, const diagram::Ink& ink);
Result<> paint_row(Canvas& canvas, Point place, std::string_view row, Style pen = {});
/// In the middle of `area`.
Result<> paint_words(Canvas& canvas, Rect area, const Words& words, Style pen = {});
/// Puts the title above the drawing, and remarks on a width that is not kept.
Result<> finish(Drawing& drawing, std::string_view title, const DrawSettings& settings);

}  // namespace hanji::graph
