#pragma once

#include <span>

#include "common/diagram/connectors.hpp"

namespace hanji::diagram {

/// What a route costs. A column is 4.
namespace cost {
inline constexpr int column = 4;
inline constexpr int row = 7;
inline constexpr int bend = 26;
inline constexpr int crossing = 50;
/// For a cell that no line may take.
inline constexpr int impassable = -1;
}  // namespace cost

/// Where one line may go within a window of the canvas, and at what cost. Cells are examined when
/// they are first asked about.
class Terrain {
public:
    struct Settings {
        Rect window;
        /// Cells beyond it make the canvas grow.
        Size canvas;
        /// The line may cross the frames that lie between these.
        std::array<End, 2> ends;
        /// Where the line ran before, which is cheaper.
        std::span<const Point> old_path;
        /// Where other lines are about to start, which is dearer.
        std::span<const Point> reserved;
        /// It keeps well away from everything.
        bool is_careful = false;
    };

    Terrain(const Boxes& boxes, const Settings& settings);

    Rect window() const { return settings_.window; }
    std::size_t index_of(Point place) const {
        return std::size_t{1} * (place.y - window().top) * window().width() +
               (place.x - window().left);
    }

    /// Of going into the cell along `way`.
    int cost_of_entering(Point place, Way way);
    /// Of leaving the cell along `out`, having come in along `in`, which is another way.
    int cost_of_turning(Point place, Way in, Way out);
    /// Whether another connector is there.
    bool is_crossing(Point place) { return spot(place).is_connector; }

private:
    struct Spot {
        bool is_known = false;
        bool was_on_path = false;
        bool is_reserved = false;
        bool is_blank = false;
        bool is_connector = false;
        /// The ways in which a line may go through it.
        Ways passable;
        /// The neighbours that are not blank.
        Ways crowded;
        /// A corner here would seem to join a neighbour.
        bool is_reached = false;
    };

    const Spot& spot(Point place);
    void examine_blank(Point place, Spot& spot) const;
    void examine_mark(Point place, Spot& spot) const;

    const Boxes& boxes_;
    Settings settings_;
    std::vector<Spot> spots_;
};

}  // namespace hanji::diagram
