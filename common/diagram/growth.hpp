#pragma once

#include "common/diagram/placement.hpp"

// Makes room for boxes.
namespace hanji::diagram {

/// `grown`, which has become larger to the right or down, and what must give way to it: neighbours
/// and words are pushed along, and the frames around it grow.
std::vector<Placement> with_room_made(const Boxes& boxes, Placement grown);

/// The nearest free place for a new box of that size next to `box`, with room for a connector.
std::optional<Rect> place_beside(const Boxes& boxes, Rect box, Way way, Size size);

/// The style of the box that is nearest to a place, if one is near.
std::optional<LineStyle> style_near(const Boxes& boxes, Point place);

}  // namespace hanji::diagram
