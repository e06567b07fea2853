// Fits an old route to the new places of its ends, without a search.

#include <algorithm>
#include <limits>
#include <utility>

#include "common/diagram/ports.hpp"
#include "common/diagram/router.hpp"

namespace hanji::diagram {
namespace {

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
    const int most_crossings =
        request.detour ? std::numeric_limits<int>::max() : request.old_crossings;
    return is_passable(terrain, route, most_crossings) ? std::optional(std::move(route))
                                                       : std::nullopt;
}

}  // namespace hanji::diagram
