#pragma once

#include <span>

#include "common/diagram/connectors.hpp"

// The words that belong to connectors.
namespace hanji::diagram {

/// One or more rows of words that lie on a line, or next to it.
struct Label {
    /// Its blanks are no part of it.
    Canvas cells;
    /// Where each row is, or was. A new label has none.
    std::vector<Rect> rows;
    bool is_on_line = true;
    /// Blanks part it from the line that it lies on.
    bool is_padded = true;

    Rect area() const;
    std::string text() const;
};

std::vector<Label> labels_of(const Boxes& boxes, const Connector& connector);

/// The connectors that the words at `place` are a label of.
std::vector<Connector> owners_of(const Boxes& boxes, Point place);

/// The connector that somebody means who points at its line, its head or its label.
std::optional<Connector> connector_under(const Boxes& boxes, Point place);

/// Whether a label that is not on its line would still be read as that of the line along `path`.
bool is_beside(const Label& label, std::span<const Point> path);

struct LabelPlace {
    Point origin;
    /// The cells of the line that make way for it.
    Rect gap;
};

/// The free place along the path, which has been drawn, that is nearest to `ideal`.
std::optional<LabelPlace> place_label(const Boxes& boxes, const Label& label,
                                      std::span<const Point> path, Point ideal, Rect reach);

}  // namespace hanji::diagram
