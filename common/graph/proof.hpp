#pragma once

#include "common/graph/painting.hpp"

namespace hanji::graph {

/// A layout that has been painted, and read again.
struct Proof {
    Layout layout;
    Canvas canvas;
    /// Whether common/diagram finds just its boxes, and just its edges between them.
    bool is_faithful = false;
};

/// If the usual layout would be misread, it takes one in which no lines are merged.
Result<Proof> make_proof(const Graph& graph, const DrawSettings& settings);

/// With its title, and with what the reader should know.
Result<Drawing> draw(const Graph& graph, const DrawSettings& settings);

}  // namespace hanji::graph
