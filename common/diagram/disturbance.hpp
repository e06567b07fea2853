#pragma once

#include "common/diagram/plan.hpp"

namespace hanji::diagram {

/// What a plan does to the connectors around it.
struct Disturbance {
    /// All that come off the canvas.
    std::vector<Connector> lifted;
    /// Junctions that come off with their lines.
    std::vector<Point> junctions;
    /// The rows of labels that come off.
    std::vector<Rect> words;
    /// The lines to lay, with their ends in the new places.
    std::vector<Link> links;
    bool has_spliced = false;
};

/// The `bystanders` are laid again too, though nothing lands on them.
Result<Disturbance> disturbance_of(const Boxes& boxes, const Plan& plan,
                                   const std::vector<Connector>& bystanders);

}  // namespace hanji::diagram
