#pragma once

#include "common/diagram/links.hpp"
#include "common/diagram/placement.hpp"

namespace hanji::diagram {

struct NewBox {
    Point origin;
    Canvas cells;
    /// Only its walls need free cells.
    bool is_hollow = false;
    /// As in Placement.
    bool is_area = false;

    Rect area() const { return cells.bounds() + origin; }
};

/// One change of a diagram. Every diagram command makes one.
struct Plan {
    std::vector<Placement> placements;
    std::vector<NewBox> added;
    /// These go, with their labels.
    std::vector<Connector> cut;
    std::vector<Link> links;
    /// A box that lands on a connector is put between its ends. Otherwise the line goes around.
    bool splices = false;
};

struct Outcome {
    Canvas canvas;
    std::vector<Carry> carries;
    /// Nothing else has changed.
    Rect touched;
    /// The removed boxes, without the marks of their connectors.
    std::vector<NewBox> removed;
    bool has_spliced = false;
};

/// A change that would lift more is refused.
inline constexpr std::size_t max_lifted_connectors = 2000;

/// Lifts every connector that the plan disturbs, moves the boxes, and lays the connectors again.
/// It is refused rather than overwrite anything, or make the canvas larger than `limit`.
Result<Outcome> carry_out(const Boxes& boxes, const Plan& plan, Size limit);

}  // namespace hanji::diagram
