#pragma once

#include <map>
#include <memory>
#include <vector>

#include "common/diagram/grid.hpp"

namespace hanji::diagram {

/// A larger rectangle is no box.
inline constexpr int max_box_side = 2048;
/// The cells of walls and lines that one command may follow. A lattice has very many ways to read.
inline constexpr std::int64_t max_steps = 10'000'000;

/// Finds boxes by following their walls, so the cost is that of the boxes asked about. A box is its
/// rectangle, walls included. A table is one box, and so is any other that has dividers.
///
/// It remembers its answers, so make a new one when the canvas has changed.
class Boxes {
public:
    explicit Boxes(Grid grid, std::int64_t steps = max_steps)
        : Boxes(grid, std::make_shared<std::int64_t>(steps)) {}
    /// A new one for another grid. The two share what is left of the steps.
    Boxes on(Grid grid) const { return {grid, steps_left_}; }

    const Grid& grid() const { return grid_; }

    /// Counts work against the limit of steps, and returns false once that is passed. From then on,
    /// every wall and line ends at once.
    bool take_steps(std::int64_t count = 1) const { return (*steps_left_ -= count) >= 0; }
    /// Fails if they are used up, since any answer may be wrong then.
    Result<> check_steps() const;

    std::optional<Rect> with_corner(Point top_left) const;
    /// The smallest first.
    const std::vector<Rect>& with_wall_at(Point place) const;
    bool is_wall(Point place) const { return !with_wall_at(place).empty(); }
    /// The innermost one that has the cell inside it or in its wall.
    std::optional<Rect> at(Point place) const;
    /// Those that lie wholly within `area`, in reading order.
    std::vector<Rect> within(Rect area) const;
    /// Those of them that are in no other of them.
    std::vector<Rect> outermost_within(Rect area) const;
    /// One that the edge of `area` cuts through.
    std::optional<Rect> cut_by(Rect area) const;
    /// Whether it has another box inside it.
    bool is_frame(Rect box) const { return !within(box.grown(-1, -1)).empty(); }

private:
    Boxes(Grid grid, std::shared_ptr<std::int64_t> steps_left)
        : grid_(grid), steps_left_(std::move(steps_left)) {}

    bool is_corner(Point place, Way first, Way second) const;
    bool is_free_corner(Point place, Way first, Way second) const;
    bool fits_wall(Point place, Way way) const;
    std::optional<Point> end_of_title(Point start, Way way) const;
    std::vector<Point> corners_along(Point start, Way way) const;
    int free_corners_if_box(Rect area) const;
    bool is_compartment(Rect area) const;
    std::optional<Rect> read_box(Point top_left) const;

    Grid grid_;
    std::shared_ptr<std::int64_t> steps_left_;
    mutable std::map<Point, std::optional<Rect>> by_corner_;
    mutable std::map<Point, std::vector<Rect>> by_wall_;
};

}  // namespace hanji::diagram
