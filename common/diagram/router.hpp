#pragma once

#include "common/diagram/terrain.hpp"

namespace hanji::diagram {

/// Where one end of a line is to be.
struct Terminal {
    /// How firmly a wall's end keeps to `end.place`.
    enum class Hold : std::uint8_t { none, weak, strong, fixed };

    End end;
    Hold hold = Hold::none;
    /// How far it has moved from where the old route had it.
    Point moved;
    /// It is not at the cell of the wall where it was.
    bool has_slid = false;
    /// For a junction: the other cells at which the line may join instead.
    std::vector<Point> alternatives;
};

struct Route {
    std::array<End, 2> ends;
    /// The cells to draw, without the gaps at its ends.
    std::vector<Point> path;

    bool crosses_itself() const;
};

/// One straight part of an old route that is to lie elsewhere.
struct Detour {
    Point cell;
    Point by;
};

struct RouteRequest {
    std::array<Terminal, 2> terminals;
    /// From the place of the first end to that of the second, as it was. It may be empty.
    std::vector<Point> old_corners;
    std::vector<Point> old_path;
    int old_crossings = 0;
    std::optional<Detour> detour;

    std::vector<Point> reserved;
    Size canvas;
    Rect reach;
    /// The last route could be misread, so this one keeps its distance.
    bool is_careful = false;
    /// The last route had no room for its label, so this one goes the long way round.
    bool is_roomy = false;
};

/// A search looks at no more cells than this.
inline constexpr std::int64_t max_route_area = std::int64_t{1} << 20;

/// Where the requested line may go within `window`. It refers to the request.
Terrain terrain_for(const Boxes& boxes, const RouteRequest& request, Rect window);

/// The old route with the same bends, stretched to the ends' new places, if that is free.
std::optional<Route> stretch_route(const Boxes& boxes, const RouteRequest& request);

/// The cheapest route, by A*.
std::optional<Route> find_route(const Boxes& boxes, const RouteRequest& request);

}  // namespace hanji::diagram
