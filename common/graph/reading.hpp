#pragma once

#include <span>

#include "common/diagram/graph.hpp"
#include "common/diagram/sheet.hpp"
#include "common/graph/graph.hpp"

namespace hanji::graph {

/// The graph that a drawn diagram shows.
struct Reading {
    /// An edge with one head has it at `to`. Where a line ends at no box there is a bare node, with
    /// the words that it points at, if any.
    Graph graph;
    /// For each node. A bare one without words has none.
    std::vector<Rect> places;
    /// For each edge.
    std::vector<diagram::Connection> connections;
    /// The rows of the edges' labels, and of the bare nodes.
    std::vector<Rect> words;
};

/// `among` is in reading order, and has every box that one of its boxes holds or is joined to.
Result<Reading> read(const diagram::Boxes& boxes, std::span<const Rect> among);

/// Takes the connectors and their labels off the sheet, and mends the walls.
void lift_edges(diagram::Sheet& sheet, const Reading& reading);
/// Then this takes the boxes, frames and titles. What stays is no part of the graph.
void lift_nodes(diagram::Sheet& sheet, const diagram::Boxes& boxes, const Reading& reading);

}  // namespace hanji::graph
