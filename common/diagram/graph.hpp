#pragma once

#include <span>

#include "common/diagram/connectors.hpp"

namespace hanji::diagram {

/// What a connector means. A line that branches has one for each pair of a tail and a head.
struct Connection {
    /// Empty where it ends at no box.
    Rect from;
    Rect to;
    int heads = 0;
    std::string label;
    bool is_dashed = false;
    /// The lines that it runs along.
    std::vector<Connector> parts;
};

/// What one connector says by itself, from its first end to its second.
Connection connection_of(const Boxes& boxes, const Connector& connector);

/// Those that begin or end at one of the boxes.
std::vector<Connection> connections_of(const Boxes& boxes, std::span<const Rect> among);

/// The one box whose label has just these words, however they are spaced. Failing that, the one
/// that has them as a line of its label. It reads the whole canvas.
Result<Rect> box_labelled(const Boxes& boxes, std::string_view words);

/// Whether two labels have the same words.
bool has_same_words(std::string_view a, std::string_view b);

}  // namespace hanji::diagram
