#pragma once

#include "common/diagram/boxes.hpp"
#include "common/diagram/ink.hpp"

namespace hanji::diagram {

/// One end of a connector, and how it is drawn.
struct End {
    enum class Kind : std::uint8_t { wall, junction, loose };

    Kind kind = Kind::loose;
    /// The cell that the line runs into: of the wall, the junction, or whatever lies beyond it.
    Point place;
    /// The way in which it gets there.
    Way way = Way::right;
    Rect box;
    /// Its arrowhead, or 0.
    char32_t head = 0;
    /// The head is drawn in the wall, and not before it.
    bool is_head_in_wall = false;
    /// The wall shows a junction.
    bool is_joined = false;
    /// A blank parts it from the wall.
    bool has_gap = false;

    /// Whether a head takes the last cell of the line.
    bool has_head_on_line() const { return head != 0 && !is_head_in_wall; }
};

/// A line without branches. One that branches is several, which meet at junctions.
struct Connector {
    std::array<End, 2> ends;
    /// Every cell between the places of the two ends, in order. Those of gaps, labels and crossed
    /// lines are among them.
    std::vector<Point> path;
    /// The cells of the path that show the line itself.
    std::vector<Point> cells;
    /// The words that lie on it, a row each.
    std::vector<Rect> words;
    Ink ink;

    bool joins_boxes() const {
        return ends[0].kind == End::Kind::wall && ends[1].kind == End::Kind::wall;
    }
    int head_count() const { return (ends[0].head != 0 ? 1 : 0) + (ends[1].head != 0 ? 1 : 0); }
    void reverse();
    bool is_same_as(const Connector& other) const {
        return ends[0].place == other.ends[0].place && ends[0].way == other.ends[0].way;
    }
};

/// A longer line is read as ending there.
inline constexpr std::size_t max_connector_cells = 20'000;

/// The connector that a cell belongs to, unless that is a wall, a junction or a crossing. If it has
/// one head, that is at its second end.
std::optional<Connector> connector_at(const Boxes& boxes, Point place);

/// The connector that leaves a wall or a junction in that way.
std::optional<Connector> connector_from(const Boxes& boxes, Point place, Way way);

/// Those that come from outside, and end at the edge of `area` or go through it.
std::vector<Connector> connectors_into(const Boxes& boxes, Rect area);

/// The connector, and all that are joined to it by junctions.
std::vector<Connector> network_of(const Boxes& boxes, const Connector& connector);

/// Whether two lines that cross at the cell are joined there. They are, if either has only heads or
/// only tails.
bool is_fan(const Boxes& boxes, Point crossing);

bool is_among(const std::vector<Connector>& connectors, const Connector& connector);
/// Adds it, unless it is there. Returns whether it has.
bool add_once(std::vector<Connector>& connectors, Connector connector);

}  // namespace hanji::diagram
