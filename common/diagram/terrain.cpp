#include "common/diagram/terrain.hpp"

#include <algorithm>

namespace hanji::diagram {

Terrain::Terrain(const Boxes& boxes, const Settings& settings)
    : boxes_(boxes), settings_(settings), spots_(settings.window.area()) {
    for (const Point place : settings.old_path) {
        if (window().contains(place)) spots_[index_of(place)].was_on_path = true;
    }
    for (const Point place : settings.reserved) {
        if (window().contains(place)) spots_[index_of(place)].is_reserved = true;
    }
}

const Terrain::Spot& Terrain::spot(Point place) {
    static const Spot outside;
    if (!window().contains(place)) return outside;
    Spot& found = spots_[index_of(place)];
    if (std::exchange(found.is_known, true)) return found;
    found.is_blank = boxes_.grid().is_blank(place);
    if (found.is_blank) examine_blank(place, found);
    if (!found.is_blank) examine_mark(place, found);
    return found;
}

void Terrain::examine_blank(Point place, Spot& spot) const {
    const Grid& grid = boxes_.grid();
    spot.passable = Ways::all();
    for (const Way way : all_ways) {
        const Point next = place + way;
        if (grid.is_blank(next)) continue;
        spot.crowded |= way;
        if (grid.glyph(next) == '+') spot.is_reached = true;
        if (!grid.own_arms(next).has(back(way)) && grid.head(next) != back(way)) continue;
        spot.is_reached = true;
        // It is the gap between another line and what that points at.
        if (grid.is_line(next)) spot.passable = {};
    }
    if (spot.crowded.has(Ways::along(Way::left)) && grid.is_text(place + Way::left) &&
        grid.is_text(place + Way::right))
        spot.passable = {};
    if (spot.was_on_path) spot.passable = Ways::all();
}

void Terrain::examine_mark(Point place, Spot& spot) const {
    const Grid& grid = boxes_.grid();
    const Ways arms = grid.own_arms(place);
    if (!arms.is_straight() || !grid.is_line(place)) return;
    const std::vector<Rect>& walls = boxes_.with_wall_at(place);
    const auto lies_between_ends = [&](Rect box) {
        const auto& [from, to] = settings_.ends;
        return box != from.box && box != to.box &&
               box.contains(from.place) != box.contains(to.place);
    };
    spot.is_connector = walls.empty();
    // The last cell of a line is left alone, since a crossing there would read as a junction.
    const auto goes_on = [&](Way way) {
        return grid.continues(place + way, way) || (walls.empty() && boxes_.is_wall(place + way) &&
                                                    grid.possible_arms(place + way).has(back(way)));
    };
    if (!goes_on(arms.first()) || !goes_on(back(arms.first()))) return;
    if (spot.was_on_path || std::ranges::all_of(walls, lies_between_ends))
        spot.passable = Ways::all() - arms;
}

int Terrain::cost_of_entering(Point place, Way way) {
    const Spot& here = spot(place);
    if (!here.passable.has(way)) return cost::impassable;
    const bool is_upright = axis_of(way) == Axis::down;
    int total = is_upright ? cost::row : cost::column;
    if (here.is_connector) total += cost::crossing;
    if (here.is_reserved) total += cost::bend;
    if (here.was_on_path && !settings_.is_careful) return total - 1;

    const int hugged = (here.crowded - Ways::along(way)).count();
    total += hugged * (settings_.is_careful ? cost::bend : is_upright ? 7 : 2);
    return Rect::of(settings_.canvas).contains(place) ? total : total + 2 * cost::column;
}

int Terrain::cost_of_turning(Point place, Way in, Way out) {
    const Spot& here = spot(place);
    if (!here.is_blank || out == back(in) || (here.is_reached && !here.was_on_path))
        return cost::impassable;
    // Next to a crossing, an ASCII corner could not be told from a junction.
    const auto is_crossed = [&](Point at) {
        const Spot& next = spot(at);
        return !next.is_blank && !next.passable.empty();
    };
    if (is_crossed(place + back(in)) || is_crossed(place + out)) return cost::impassable;
    if (here.is_reached) return 4 * cost::bend;
    if (here.was_on_path && !settings_.is_careful) return cost::bend - 2;

    // Corners of different lines look tangled when they touch.
    int total = cost::bend + here.crowded.count() * (settings_.is_careful ? cost::bend : 4);
    for (const Way way : all_ways) {
        if (!boxes_.grid().is_blank(place + way + clockwise(way))) total += 2;
    }
    return total;
}

}  // namespace hanji::diagram
