#pragma once

#include "common/graph/ranking.hpp"

// An outline cut into layers, so that every piece of a line joins two neighbouring layers. It is
// described as if it ran downwards: depth goes along the lines, and breadth across them.
namespace hanji::graph {

/// Long lines and frames take an item in each layer that they pass.
inline constexpr int max_items = 100'000;

/// The two sides of a layer, or the two ends of a segment.
enum Side : std::uint8_t { upper, lower };
inline constexpr std::array sides = {upper, lower};

constexpr Side opposite(Side side) {
    return side == upper ? lower : upper;
}

struct Item {
    enum class Kind : std::uint8_t {
        box,
        /// A line that passes through, with or without its label.
        line,
        label,
        /// The place in a frame under which a line ends at that frame.
        anchor,
        left_wall,
        right_wall,
    };

    Kind kind = Kind::box;
    /// A box of the outline, or for a line and a label a line of it.
    int owner = 0;
    /// The innermost frame around it. A wall is in its own frame.
    int frame = none;
    int layer = 0;
    /// On each side, the segments that end here.
    std::array<std::vector<int>, 2> segments;

    int breadth = 1;
    int depth = 0;
    /// The part of its breadth that a box's loops take.
    int loop_room = 0;
    /// Its place in the order of its layer, and in cells.
    int order = 0;
    int left = 0;

    bool is_wall() const { return kind >= Kind::left_wall; }
};

struct Segment {
    /// None for a piece of a frame's wall.
    int line = none;
    std::array<int, 2> items{};
    std::array<Head, 2> heads{};

    /// The end at which it shares its pin with others.
    std::optional<Side> fan;
    /// Where it leaves each item.
    std::array<int, 2> pins{};
    /// The tracks on which it goes sideways. They differ if it steps down at `dogleg` in between.
    std::array<int, 2> tracks{};
    int dogleg = 0;
};

struct Layers {
    std::vector<Item> items;
    std::vector<Segment> segments;
    /// The items of each layer, in order.
    std::vector<std::vector<int>> rows;
    /// For each box of the outline, the first and the last layer that it is in.
    std::vector<std::array<int, 2>> spans;
    /// For each line, its segments from the top down.
    std::vector<std::vector<int>> chains;
    /// For each box, the lines from it to itself.
    std::vector<std::vector<int>> loops;
};

Result<Layers> cut_into_layers(const Outline& outline, const Ranking& ranking);

/// Orders each layer so that few lines cross. What a frame holds stays between its walls.
void order_layers(const Outline& outline, Layers& layers);

/// Gives each item its size and its place across, and each segment its pins.
void place_across(const Outline& outline, Layers& layers);

/// Gives tracks to the segments below a layer, and returns how many it took.
int assign_tracks(const Outline& outline, Layers& layers, int layer);

/// Gives the layers their places, and turns the whole to the outline's direction.
Arrangement place_along(const Outline& outline, const Ranking& ranking, Layers& layers);

/// A size on the screen as breadth and depth.
inline Size as_if_upright(const Outline& outline, Size size) {
    return outline.is_upright() ? size : Size{size.height, size.width};
}

/// The side of a frame that is its top on the screen, if the outline is upright.
inline Side title_side(const Outline& outline) {
    return outline.direction == Way::up ? lower : upper;
}

/// From a box's corner to its first loop.
inline int margin_of_loops(const Outline& outline) {
    return outline.is_upright() ? 1 : 2;
}

/// The cells that a loop takes beside its box: across, and along.
Size room_of_loop(const Outline& outline, const Outline::Line& line);

}  // namespace hanji::graph
