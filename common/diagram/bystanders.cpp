#include "common/diagram/bystanders.hpp"

#include <algorithm>
#include <set>

namespace hanji::diagram {
namespace {

/// The cells whose reading the change may have altered.
Region surroundings(const Canvas& before, const Outcome& outcome) {
    Region changed;
    difference(before, outcome.canvas, outcome.touched).add_to(changed);
    Region near;
    for_each_rect(changed,
                  [&](Rect part) { add_to_region(near, part.grown(2, 1) & before.bounds()); });
    return near;
}

struct LineEnd {
    Point place;
    Way way;
    bool has_head;

    friend auto operator<=>(const LineEnd&, const LineEnd&) = default;
};

/// Where the lines meet walls.
std::set<LineEnd> tips_of(const std::vector<Connector>& network,
                          const std::function<Point(Point)>& moved) {
    std::set<LineEnd> tips;
    for (const Connector& part : network) {
        for (const End& end : part.ends) {
            if (end.kind == End::Kind::wall)
                tips.insert({moved(end.place), end.way, end.head != 0});
        }
    }
    return tips;
}

}  // namespace

bool still_joins(const Boxes& after, const std::vector<Connector>& network,
                 const std::function<Point(Point)>& moved) {
    const std::set<LineEnd> tips = tips_of(network, moved);
    // A line with a loose end may well come to end at a box.
    if (tips.size() < 2) return true;
    const auto now = connector_from(after, tips.begin()->place, back(tips.begin()->way));
    const auto parts = now ? network_of(after, *now) : std::vector<Connector>();
    return parts.size() == network.size() && tips_of(parts, std::identity()) == tips;
}

std::vector<Connector> harmed_connectors(const Boxes& before, const Plan& plan,
                                         const std::vector<Connector>& lifted,
                                         const Outcome& outcome) {
    std::set<Point> seen;
    for (const Connector& part : lifted) seen.insert(part.cells.begin(), part.cells.end());
    const auto is_lifted = [&](const Connector& part) { return is_among(lifted, part); };
    const auto is_carried = [&](Point place) {
        return std::ranges::any_of(plan.placements,
                                   [&](const Placement& it) { return it.from.contains(place); });
    };
    const Boxes after = before.on(Grid(outcome.canvas));
    std::vector<Connector> harmed;
    const auto check = [&](Point place) {
        if (!before.grid().is_line(place) || seen.contains(place) || is_carried(place)) return;
        const auto connector = connector_at(before, place);
        if (!connector) return;
        const std::vector<Connector> network = network_of(before, *connector);
        for (const Connector& part : network) seen.insert(part.cells.begin(), part.cells.end());
        if (std::ranges::none_of(network, is_lifted) && !still_joins(after, network))
            harmed.insert(harmed.end(), network.begin(), network.end());
    };
    for_each_rect(surroundings(before.grid().canvas(), outcome),
                  [&](Rect part) { for_each_point(part, check); });
    return harmed;
}

}  // namespace hanji::diagram
