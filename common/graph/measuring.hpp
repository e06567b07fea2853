#pragma once

#include "common/graph/layers.hpp"

// The room that the items of a layer need, before they have places.
namespace hanji::graph {

/// A variable of the solver, plus a constant.
struct Term {
    int variable = 0;
    int offset = 0;
};

/// Where one segment, or a fan of them, meets an item.
struct Port {
    std::vector<int> segments;
    /// From the item's left.
    int lowest = 0;
    int highest = 0;
    int ideal = 0;
    Term place;
    /// A title needs the room beside it.
    bool is_fixed = false;
};

/// For each item, on each side.
using Ports = std::vector<std::array<std::vector<Port>, 2>>;

/// Gives each item its size and its ports, and gathers segments into fans.
Ports measure_items(const Outline& outline, Layers& layers);

/// The blank cells between two neighbours.
int gap_between(const Outline& outline, const Layers& layers, const Item& left, const Item& right);

}  // namespace hanji::graph
