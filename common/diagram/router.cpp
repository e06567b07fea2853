#include "common/diagram/router.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <set>

#include "common/diagram/ports.hpp"

namespace hanji::diagram {
namespace {

constexpr int unreached = std::numeric_limits<int>::max();

Rect bounds_of(const std::vector<Port>& ports) {
    Rect bounds;
    for (const Port& port : ports) bounds = bounds | Rect::at(port.cell());
    return bounds;
}

class Search {
public:
    Search(Terrain terrain, const std::vector<Port>& starts, const std::vector<Port>& goals)
        : terrain_(std::move(terrain)),
          starts_(starts),
          target_(bounds_of(goals)),
          nodes_(terrain_.window().area() * all_ways.size()) {
        for (const Port& goal : goals) goals_at_.emplace(goal.cell(), &goal);
    }

    std::optional<Route> run() {
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            const Port& start = starts_[index];
            reach(start.cell(), back(start.end.way), start.cost, -1 - static_cast<int>(index));
        }
        while (!open_.empty() && open_.top().estimate < least_) {
            const Visit visit = open_.top();
            open_.pop();
            if (visit.spent == node(visit.place, visit.way).spent) expand(visit);
        }
        return least_ == unreached ? std::nullopt : trace_back();
    }

private:
    struct Node {
        int spent = unreached;
        /// The way in which the line came into the cell before. For a start, -1 less its index.
        int from = 0;
    };
    struct Visit {
        int estimate;
        int spent;
        Point place;
        Way way;

        /// The lowest estimate is first, and then the one that has come furthest. Place and way
        /// break the remaining ties, so that every machine finds the same route.
        bool operator<(const Visit& other) const {
            return std::tie(other.estimate, spent, other.place, other.way) <
                   std::tie(estimate, other.spent, place, way);
        }
    };

    Node& node(Point place, Way way) {
        return nodes_[terrain_.index_of(place) * all_ways.size() + index_of(way)];
    }

    void reach(Point place, Way way, int spent, int from) {
        const int entering = terrain_.cost_of_entering(place, way);
        if (entering == cost::impassable || spent + entering >= node(place, way).spent) return;
        spent += entering;
        node(place, way) = {spent, from};
        const Point left = target_.nearest(place) - place;
        const bool must_turn = axis_of(way) == Axis::down ? left.x != 0 : left.y != 0;
        const int ahead = cost::column * std::abs(left.x) + cost::row * std::abs(left.y) +
                          (must_turn ? cost::bend : 0);
        open_.push({spent + ahead, spent, place, way});
    }

    int cost_of_leaving(const Visit& visit, Way out) {
        if (out == visit.way) return 0;
        const int from = node(visit.place, visit.way).from;
        if (from < 0 && starts_[-1 - from].needs_straight_cell()) return cost::impassable;
        const int turning = terrain_.cost_of_turning(visit.place, visit.way, out);
        const bool is_jagged = from != static_cast<int>(visit.way);
        return turning != cost::impassable && is_jagged ? turning + 6 : turning;
    }

    void expand(const Visit& visit) {
        if (target_.contains(visit.place)) try_goals(visit);
        for (const Way out : all_ways) {
            const int leaving = cost_of_leaving(visit, out);
            if (leaving != cost::impassable)
                reach(visit.place + out, out, visit.spent + leaving, static_cast<int>(visit.way));
        }
    }

    void try_goals(const Visit& visit) {
        const int from = node(visit.place, visit.way).from;
        for (auto [at, end] = goals_at_.equal_range(visit.place); at != end; ++at) {
            const Port& goal = *at->second;
            if (goal.needs_straight_cell() && goal.end.way != visit.way) continue;
            // A line of one cell has no room for two heads.
            if (from < 0 && goal.end.has_head_on_line() &&
                starts_[-1 - from].end.has_head_on_line())
                continue;
            const int leaving = cost_of_leaving(visit, goal.end.way);
            if (leaving == cost::impassable || visit.spent + leaving + goal.cost >= least_)
                continue;
            least_ = visit.spent + leaving + goal.cost;
            last_ = visit;
            goal_ = &goal;
        }
    }

    std::optional<Route> trace_back() {
        Route route{{End{}, goal_->end}};
        Point place = last_.place;
        for (Way way = last_.way;;) {
            route.path.push_back(place);
            const int from = node(place, way).from;
            if (from < 0) {
                route.ends[0] = starts_[-1 - from].end;
                break;
            }
            place = place + back(way);
            way = all_ways[from];
        }
        std::ranges::reverse(route.path);
        return route.crosses_itself() ? std::nullopt : std::optional(std::move(route));
    }

    Terrain terrain_;
    const std::vector<Port>& starts_;
    std::multimap<Point, const Port*> goals_at_;
    Rect target_;
    std::vector<Node> nodes_;
    std::priority_queue<Visit> open_;
    int least_ = unreached;
    Visit last_{};
    const Port* goal_ = nullptr;
};

std::optional<Route> search(const Boxes& boxes, const RouteRequest& request,
                            const std::vector<Port>& starts, const std::vector<Port>& goals) {
    if (starts.empty() || goals.empty()) return std::nullopt;
    Rect around = bounds_of(starts) | bounds_of(goals);
    for (const Point place : request.old_corners) around = around | Rect::at(place);
    // Most routes stay near, and a small window is quick to clear.
    for (const int margin : {6, 60}) {
        const Rect window = around.grown(2 * margin, margin) & request.reach;
        if (window.area() > max_route_area) break;
        if (auto route = Search(terrain_for(boxes, request, window), starts, goals).run())
            return route;
    }
    return std::nullopt;
}

/// By way of the detour's cell, in the direction that the old route had there.
std::optional<Route> search_by_way_of(const Boxes& boxes, const RouteRequest& request,
                                      Detour detour) {
    const auto at = std::ranges::find(request.old_path, detour.cell);
    if (at == request.old_path.end()) return std::nullopt;
    const Way way =
        way_between(*at, at + 1 != request.old_path.end() ? at[1] : request.old_corners.back());
    const Point via = detour.cell + detour.by;
    const Grid& grid = boxes.grid();
    auto first = search(boxes, request, ports_of(grid, request.terminals[0]),
                        {{{.place = via + way, .way = way}}});
    const auto second = search(boxes, request, {{{.place = via + back(way), .way = back(way)}}},
                               ports_of(grid, request.terminals[1]));
    if (!first || !second) return std::nullopt;
    first->ends[1] = second->ends[1];
    first->path.insert(first->path.end(), second->path.begin() + 1, second->path.end());
    return first->crosses_itself() ? std::nullopt : first;
}

}  // namespace

bool Route::crosses_itself() const {
    return std::set(path.begin(), path.end()).size() < path.size();
}

Terrain terrain_for(const Boxes& boxes, const RouteRequest& request, Rect window) {
    return {boxes,
            {window,
             request.canvas,
             {request.terminals[0].end, request.terminals[1].end},
             request.old_path,
             request.reserved,
             request.is_careful}};
}

std::optional<Route> find_route(const Boxes& boxes, const RouteRequest& request) {
    if (request.detour) return search_by_way_of(boxes, request, *request.detour);
    std::array ports = {ports_of(boxes.grid(), request.terminals[0]),
                        ports_of(boxes.grid(), request.terminals[1])};
    for (std::size_t side = 0; side < ports.size() && request.is_roomy; ++side) {
        const End& other = request.terminals[1 - side].end;
        const Rect far = other.kind == End::Kind::wall ? other.box : Rect::at(other.place);
        for (Port& port : ports[side]) {
            const Point towards = far.nearest(port.cell()) - port.end.place;
            const Point out = step(back(port.end.way));
            if (towards.x * out.x + towards.y * out.y > 0) port.cost += 8 * cost::bend;
        }
    }
    return search(boxes, request, ports[0], ports[1]);
}

}  // namespace hanji::diagram
