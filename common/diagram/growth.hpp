#pragma once

#include "common/diagram/placement.hpp"

// Makes room for boxes.
namespace hanji::diagram {

/// `grown`, which has become larger to the right or down, and what must give way to it: neighbours
/// and words are pushed along, and the frames around it grow.
std::vector<Placement> with_room_made(const Boxes& boxes, Placement grown);

/// The nearest free place next to `box` for a new one of at least that size, with room for a
/// connector.
std::optional<Rect> place_of_branch(const Boxes& boxes, Rect box, Way way, Size least);

/// The style of the box that is nearest to a place, if one is near.
std::optional<LineStyle> style_near(const Boxes& boxes, Point place);

}  // namespace hanji::diagram
