#include <set>
#include <utility>

#include "common/diagram/links.hpp"

namespace hanji::diagram {
namespace {

using Hold = Terminal::Hold;

/// The way in which the connector runs through a cell of its path, unless it turns there.
std::optional<Way> way_through(const Connector& connector, std::size_t index) {
    const std::vector<Point>& path = connector.path;
    const Point before = index == 0 ? connector.ends[0].place : path[index - 1];
    const Point after = index + 1 == path.size() ? connector.ends[1].place : path[index + 1];
    if (before.x != after.x && before.y != after.y) return std::nullopt;
    return way_between(before, after);
}

/// The ends of a connector, and the cells where it turns.
std::vector<Point> corners_of(const Connector& connector) {
    std::vector<Point> corners = {connector.ends[0].place};
    for (std::size_t index = 0; index < connector.path.size(); ++index) {
        if (!way_through(connector, index)) corners.push_back(connector.path[index]);
    }
    corners.push_back(connector.ends[1].place);
    return corners;
}

/// Whether another line runs `across` a cell of a connector.
bool is_crossed(const Grid& grid, Point place, Way across) {
    if (grid.arms(place).count() == 4) return true;
    // Where this line is drawn over the other, only the neighbours tell.
    const auto reaches = [&](Way way) {
        return grid.is_line(place + way) && grid.continues(place + way, way);
    };
    const auto is_certain = [&](Way way) { return grid.own_arms(place + way).has(back(way)); };
    return reaches(across) && reaches(back(across)) &&
           (is_certain(across) || is_certain(back(across)));
}

/// The junction in a wall that a line misses by one cell, as in a diagram that was typed by eye.
std::optional<Point> missed_junction(const Grid& grid, const End& end) {
    if (end.kind != End::Kind::wall || end.is_joined || end.head != 0) return std::nullopt;
    for (const Way side : {clockwise(end.way), back(clockwise(end.way))}) {
        const Point place = end.place + side;
        if (grid.own_arms(place) == (Ways::along(side) | back(end.way)) &&
            grid.is_blank(place + back(end.way)))
            return place;
    }
    return std::nullopt;
}

/// The cell that an end runs into, as it looks without that end.
std::optional<Cell> mended(const Grid& grid, const End& end) {
    if (end.kind == End::Kind::junction)
        return with_arms(grid, end.place, grid.arms(end.place) - back(end.way));
    if (end.kind != End::Kind::wall || (!end.is_joined && !end.is_head_in_wall))
        return std::nullopt;
    const Ways wall = wall_ways(end.box, end.place);
    if (grid.own_arms(end.place) == Ways::along(end.way) || end.is_head_in_wall)
        return ink_of_box(grid, end.box).cell(wall);
    Ways kept = wall;
    for (const Way way : all_ways) {
        if (way != back(end.way) && grid.arms(end.place).has(way) && grid.is_line(end.place + way))
            kept |= way;
    }
    return with_arms(grid, end.place, kept);
}

}  // namespace

Link link_of(const Boxes& boxes, const Connector& connector) {
    Link link{
        .ink = connector.ink, .old_corners = corners_of(connector), .old_path = connector.path};
    const Grid& grid = boxes.grid();
    for (const End& end : connector.ends) {
        // Four lines that meet may be two that cross, which stays true only if none of them slides.
        const bool is_fixed = end.kind == End::Kind::junction && grid.arms(end.place).count() == 4;
        link.terminals.push_back({end, is_fixed ? Hold::fixed : Hold::strong});
        if (missed_junction(grid, end)) link.terminals.back().end.is_joined = true;
    }
    const std::set<Point> own(connector.cells.begin(), connector.cells.end());
    for (const Point place : connector.path) {
        const bool is_shared =
            own.contains(place) ? grid.arms(place).count() == 4 : grid.is_line(place);
        if (is_shared && !boxes.is_wall(place)) ++link.old_crossings;
    }
    return link;
}

Link link_between(Rect from, Rect to, const Ink& ink, std::array<bool, 2> heads) {
    Link link{.ink = ink};
    for (const Rect box : {from, to}) {
        const bool has_head = heads[link.terminals.size()];
        link.terminals.push_back({{.kind = End::Kind::wall,
                                   .place = box.centre(),
                                   .box = box,
                                   .head = has_head ? ink.head_glyph(Way::up) : 0,
                                   .is_joined = !has_head}});
    }
    return link;
}

void restyle(Link& link, LineStyle style) {
    const bool was_ascii = std::exchange(link.ink.style, style) == LineStyle::ascii;
    for (Terminal& terminal : link.terminals) {
        if (terminal.end.head != 0 && was_ascii != (style == LineStyle::ascii))
            terminal.end.head = link.ink.head_glyph(Way::up);
    }
}

void lift(Sheet& sheet, const Connector& connector) {
    const Grid grid = sheet.grid();
    // Each is worked out before any is written, since they depend on their neighbours.
    std::vector<std::pair<Point, Cell>> cells;
    const std::set<Point> own(connector.cells.begin(), connector.cells.end());
    for (std::size_t index = 0; index < connector.path.size(); ++index) {
        const Point place = connector.path[index];
        const auto way = way_through(connector, index);
        // Where it went under a line that has been lifted since, it has come to show.
        const bool has_surfaced = way && grid.own_arms(place) == Ways::along(*way);
        if (!own.contains(place) && !has_surfaced) continue;
        const bool is_shared = way && is_crossed(grid, place, clockwise(*way));
        cells.emplace_back(place, is_shared ? with_arms(grid, place, Ways::along(clockwise(*way)))
                                            : grid.canvas().blank());
    }
    for (const End& end : connector.ends) {
        if (const auto cell = mended(grid, end)) cells.emplace_back(end.place, *cell);
        if (const auto stub = missed_junction(grid, end))
            cells.emplace_back(*stub, with_arms(grid, *stub, wall_ways(end.box, *stub)));
    }
    for (const auto& [place, cell] : cells) sheet.put(place, cell);
}

}  // namespace hanji::diagram
