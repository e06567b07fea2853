#pragma once

#include <functional>

#include "common/diagram/plan.hpp"

// Checks that a change leaves the rest of a diagram saying what it said.
namespace hanji::diagram {

/// Whether the lines of a network join the same places after a change, which has `moved` those.
bool still_joins(const Boxes& after, const std::vector<Connector>& network,
                 const std::function<Point(Point)>& moved = std::identity());

/// The connectors near the change that it has not lifted, and that no longer join what they did.
std::vector<Connector> harmed_connectors(const Boxes& before, const Plan& plan,
                                         const std::vector<Connector>& lifted,
                                         const Outcome& outcome);

}  // namespace hanji::diagram
