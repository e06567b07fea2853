#pragma once

#include "common/diagram/boxes.hpp"

// The words in boxes.
namespace hanji::diagram {

/// The inside of a box without dividers, or of one cell of a table.
struct Compartment {
    Rect area;
    /// From the first glyph to the last of each row that has any.
    std::vector<Rect> lines;

    Rect text_bounds() const;
    /// Whether every line is in the middle, to within a column. An empty compartment counts too.
    bool is_centred() const;
    /// Where a line of that width starts, in the middle.
    int centred_left(int width) const { return area.left + (area.width() - width) / 2; }
    /// Empty if that row is blank.
    Rect line_at(int y) const;
};

/// The one that holds the cell, or the nearest. `box` must be no frame.
Compartment compartment_at(const Grid& grid, Rect box, Point place);
/// In reading order.
std::vector<Compartment> compartments_of(const Grid& grid, Rect box);

/// The words in the top wall, or an empty rectangle.
Rect title_of(const Grid& grid, Rect box);

/// The rows of a frame above its first box, and above any words on a line. Words further down
/// are more likely to be labels of connectors.
Rect heading_of(const Boxes& boxes, Rect frame);

/// Its title and its words, a line for each row or table cell. The boxes in a frame do not count.
std::string label_of(const Boxes& boxes, Rect box);

}  // namespace hanji::diagram
