#pragma once

#include "common/graph/layout.hpp"

namespace hanji::graph {

/// Nodes that hang together, and the edges among them.
struct Component {
    /// A group comes before its members.
    std::vector<int> nodes;
    std::vector<int> edges;
};

/// Lays the component out from the top left, in the first way that fits, and returns its size. A
/// node that has a box in `layout` already is at least that large, and is no frame here.
Result<Size> fit(const Graph& graph, const Component& component, Way direction,
                 const DrawSettings& settings, Layout& layout);

}  // namespace hanji::graph
