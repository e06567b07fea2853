#include "common/diagram/router.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <set>

namespace hanji::diagram {
namespace {

using Hold = Terminal::Hold;

constexpr int unreached = std::numeric_limits<int>::max();

/// One way for a line to end.
struct Port {
    End end;
    int cost = 0;

    /// The last cell of the line.
    Point cell() const { return end.place - step(end.way) * (end.has_gap ? 2 : 1); }
    /// A head, or an end that does not join its wall, cannot be a corner as well.
    bool needs_straight_cell() const {
        if (end.kind != End::Kind::wall) return end.head != 0;
        return !end.is_head_in_wall && (end.head != 0 || !end.is_joined || end.has_gap);
    }
};

bool is_usable(const Grid& grid, const Port& port) {
    if (!grid.is_blank(port.cell()) || !grid.is_blank(port.end.place + back(port.end.way)))
        return false;
    // Beside a letter, a v would be one too.
    const Point head = port.end.is_head_in_wall ? port.end.place : port.cell();
    return port.end.head == 0 || port.end.head >= 0x80 || port.end.way != Way::down ||
           (!grid.is_text(head + Way::left) && !grid.is_text(head + Way::right));
}

bool is_plain_wall(const Grid& grid, const End& end) {
    return is_on_wall(end.box, end.place) && !end.box.contains(end.place + back(end.way)) &&
           grid.own_arms(end.place) == Ways::along(clockwise(end.way));
}

/// In ASCII, a junction next to a corner or to another junction is hard to read.
bool is_cramped(const Grid& grid, const End& end) {
    return end.is_joined && (grid.glyph(end.place + clockwise(end.way)) == '+' ||
                             grid.glyph(end.place + back(clockwise(end.way))) == '+');
}

int cost_of_wall_port(const Terminal& terminal, const End& end) {
    const Point middle = end.box.centre();
    const int off_centre = axis_of(end.way) == Axis::down ? std::abs(end.place.x - middle.x)
                                                          : 3 * std::abs(end.place.y - middle.y);
    if (terminal.hold == Hold::none) return 5 * off_centre;
    const int firmness = terminal.hold == Hold::weak ? 1 : terminal.hold == Hold::strong ? 2 : 40;
    if (end.way != terminal.end.way) return firmness * 12 + 5 * off_centre;
    const int slid = distance(end.place, terminal.end.place);
    return slid == 0 ? 0 : firmness * (3 + slid) + off_centre;
}

std::vector<Port> wall_ports(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports;
    for_each_wall_cell(terminal.end.box, [&](Point place) {
        for (const Way way : all_ways) {
            End end = terminal.end;
            end.place = place;
            end.way = way;
            const bool is_old = terminal.hold != Hold::none && place == terminal.end.place &&
                                way == terminal.end.way && !grid.head(place);
            if (end.box.contains(place + back(way)) || (!is_old && !is_plain_wall(grid, end)))
                continue;
            const int price = cost_of_wall_port(terminal, end) +
                              (!is_old && is_cramped(grid, end) ? 3 * cost::bend : 0);
            // A blank row looks like a break, so only a line that had one keeps it.
            if (end.has_gap && axis_of(way) == axis_of(terminal.end.way))
                ports.push_back({end, price});
            const int for_the_gap = std::exchange(end.has_gap, false) ? 3 * cost::row : 0;
            ports.push_back({end, price + for_the_gap});
        }
    });
    return ports;
}

std::vector<Port> junction_ports(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports;
    const auto add = [&](Point place, int price) {
        for (const Way way : all_ways) {
            const bool is_old = terminal.hold != Hold::none && place == terminal.end.place &&
                                way == terminal.end.way;
            // A fourth arm could make it a crossing.
            if (is_old || (grid.arms(place).count() == 2 && terminal.hold != Hold::fixed))
                ports.push_back({{End::Kind::junction, place, way}, is_old ? 0 : price});
        }
    };
    if (terminal.hold != Hold::none) add(terminal.end.place, 4);
    for (const Point place : terminal.alternatives) {
        if (grid.own_arms(place).is_straight())
            add(place, terminal.hold == Hold::none ? 0 : 6 + distance(place, terminal.end.place));
    }
    return ports;
}

std::vector<Port> ports_of(const Grid& grid, const Terminal& terminal) {
    std::vector<Port> ports = {{terminal.end}};
    if (terminal.end.kind == End::Kind::wall) ports = wall_ports(grid, terminal);
    if (terminal.end.kind == End::Kind::junction) ports = junction_ports(grid, terminal);
    std::erase_if(ports, [&](const Port& port) { return !is_usable(grid, port); });
    return ports;
}

Rect bounds_of(const std::vector<Port>& ports) {
    Rect bounds;
    for (const Port& port : ports) bounds = bounds | Rect::at(port.cell());
    return bounds;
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
        /// The way in which the line came into the cell before, or less than 0 for a start.
        int from = 0;
    };
    struct Visit {
        int estimate;
        int spent;
        Point place;
        Way way;

        /// Of equals, the one that has come furthest is first. The rest makes it repeatable.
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

/// Moves a straight part sideways, by as much of `by` as is across it.
void shift_part(std::vector<Point>& corners, const std::vector<Point>& old, std::size_t first,
                Point by) {
    const Point across = old[first].x == old[first + 1].x ? Point{by.x, 0} : Point{0, by.y};
    for (const std::size_t index : {first, first + 1}) corners[index] = corners[index] + across;
}

std::vector<Point> stretched_corners(const RouteRequest& request) {
    const std::vector<Point>& old = request.old_corners;
    std::vector<Point> corners = old;
    const auto& [from, to] = request.terminals;
    if (request.detour) {
        for (std::size_t first = 0; first + 1 < old.size(); ++first) {
            if (!Rect::spanning(old[first], old[first + 1]).contains(request.detour->cell))
                continue;
            shift_part(corners, old, first, request.detour->by);
            break;
        }
        return corners;
    }
    if (from.moved == to.moved) {
        for (Point& corner : corners) corner = corner + from.moved;
        return corners;
    }
    shift_part(corners, old, 0, from.moved);
    shift_part(corners, old, old.size() - 2, to.moved);
    corners.front() = old.front() + from.moved;
    corners.back() = old.back() + to.moved;
    return corners;
}

/// The cells between the first corner and the last, if each part still runs the way it did.
std::optional<std::vector<Point>> cells_between(const std::vector<Point>& corners,
                                                const std::vector<Point>& old) {
    std::vector<Point> cells;
    for (std::size_t index = 0; index + 1 < corners.size(); ++index) {
        const Point from = corners[index];
        const Point to = corners[index + 1];
        const Way way = way_between(old[index], old[index + 1]);
        if ((from.x == to.x) == (from.y == to.y) || way_between(from, to) != way ||
            cells.size() + distance(from, to) > 2 * max_connector_cells)
            return std::nullopt;
        for (Point place = from; place != to;) cells.push_back(place = place + way);
    }
    cells.pop_back();
    return cells;
}

bool is_passable(Terrain& terrain, const Route& route, int most_crossings) {
    const std::vector<Point>& path = route.path;
    for (std::size_t index = 0; index < path.size(); ++index) {
        const bool is_last = index + 1 == path.size();
        const Way in =
            index == 0 ? back(route.ends[0].way) : way_between(path[index - 1], path[index]);
        const Way out = is_last ? route.ends[1].way : way_between(path[index], path[index + 1]);
        if (terrain.cost_of_entering(path[index], in) == cost::impassable) return false;
        if (terrain.is_crossing(path[index]) && --most_crossings < 0) return false;
        if (in == out) continue;
        if (terrain.cost_of_turning(path[index], in, out) == cost::impassable ||
            (index == 0 && Port{route.ends[0]}.needs_straight_cell()) ||
            (is_last && Port{route.ends[1]}.needs_straight_cell()))
            return false;
    }
    return !route.crosses_itself();
}

}  // namespace

bool Route::crosses_itself() const {
    return std::set(path.begin(), path.end()).size() < path.size();
}

std::optional<Route> stretch_route(const Boxes& boxes, const RouteRequest& request) {
    if (request.old_corners.empty()) return std::nullopt;
    const std::vector<Point> corners = stretched_corners(request);
    auto cells = cells_between(corners, request.old_corners);
    Route route{{request.terminals[0].end, request.terminals[1].end}};
    const auto gaps = std::ranges::count(route.ends, true, &End::has_gap);
    const auto least = gaps + (std::ranges::all_of(route.ends, &End::has_head_on_line) ? 2 : 1);
    if (!cells || std::ssize(*cells) < least) return std::nullopt;
    route.path.assign(cells->begin() + (route.ends[0].has_gap ? 1 : 0),
                      cells->end() - (route.ends[1].has_gap ? 1 : 0));

    for (const std::size_t side : {0, 1}) {
        End& end = route.ends[side];
        const Point was = std::exchange(end.place, side == 0 ? corners.front() : corners.back());
        const bool may_be_there =
            end.kind == End::Kind::wall
                ? is_plain_wall(boxes.grid(), end) ||
                      (end.place == was && !request.terminals[side].has_slid &&
                       is_on_wall(end.box, was) && !boxes.grid().head(was) &&
                       !end.box.contains(was + back(end.way)))
                : end.place == was || end.kind == End::Kind::loose;
        const Port port{end};
        if (request.terminals[side].has_slid && is_cramped(boxes.grid(), end)) return std::nullopt;
        if (!may_be_there || !is_usable(boxes.grid(), port) ||
            port.cell() != (side == 0 ? route.path.front() : route.path.back()))
            return std::nullopt;
    }
    Rect window;
    for (const Point corner : corners) window = window | Rect::at(corner);
    if (window.area() > 16 * max_route_area) return std::nullopt;
    Terrain terrain = terrain_for(boxes, request, window & request.reach);
    const int most_crossings = request.detour ? unreached : request.old_crossings;
    return is_passable(terrain, route, most_crossings) ? std::optional(std::move(route))
                                                       : std::nullopt;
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
