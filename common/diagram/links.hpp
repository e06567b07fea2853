#pragma once

#include <algorithm>

#include "common/diagram/labels.hpp"
#include "common/diagram/router.hpp"
#include "common/diagram/sheet.hpp"

// Takes connectors off a sheet, and lays them again.
namespace hanji::diagram {

/// A line to be drawn.
struct Link {
    /// Any after the second branch off the line between the others.
    std::vector<Terminal> terminals;
    Ink ink;
    /// These are off the sheet, and must be given a place.
    std::vector<Label> labels;
    /// These are still on it, and move only if the line leaves them behind.
    std::vector<Label> standing_labels;

    // As in RouteRequest.
    std::vector<Point> old_corners;
    std::vector<Point> old_path;
    int old_crossings = 0;
    std::optional<Detour> detour;

    /// The index of the cell of `old_path`, which must not be empty, that is nearest to `place`.
    std::size_t old_index_near(Point place) const {
        const auto away = [&](Point at) { return distance(at, place); };
        return std::ranges::min_element(old_path, {}, away) - old_path.begin();
    }
};

/// The same line again, without its labels.
Link link_of(const Boxes& boxes, const Connector& connector);

/// A line between the walls of two boxes, wherever suits it. `heads` are for the two ends.
Link link_between(Rect from, Rect to, const Ink& ink, std::array<bool, 2> heads);

/// Its heads change too, if it goes from ASCII to Unicode or back.
void restyle(Link& link, LineStyle style);

/// Erases the line, and mends the walls, junctions and lines that it touched. Its words are for the
/// caller to erase.
void lift(Sheet& sheet, const Connector& connector);

/// Routes and draws the links, and reads each back to be sure that it says what was meant.
Result<> lay(Sheet& sheet, const std::vector<Link>& links);

}  // namespace hanji::diagram
