#pragma once

#include "common/diagram/router.hpp"

// The places at which a route may end, and what each costs.
namespace hanji::diagram {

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

/// Every usable port of the terminal.
std::vector<Port> ports_of(const Grid& grid, const Terminal& terminal);

/// Whether its cells are blank, and its head would be read as one.
bool is_usable(const Grid& grid, const Port& port);

/// Whether the end comes from outside its box to a straight piece of the wall.
bool is_plain_wall(const Grid& grid, const End& end);

/// In ASCII, a junction next to a corner or to another junction is hard to read.
bool is_cramped(const Grid& grid, const End& end);

}  // namespace hanji::diagram
