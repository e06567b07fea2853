#pragma once

#include "common/graph/outline.hpp"

namespace hanji::graph {

/// How a line runs among the ranks.
enum class Course : std::uint8_t {
    onward,
    backward,
    loop,
    /// It joins a frame to a box that is neither before nor after it, and is not drawn.
    impossible,
};

struct Ranking {
    /// For each box that is no frame, from 0.
    std::vector<int> ranks;
    /// For each line.
    std::vector<Course> courses;
};

/// Turns a line of each cycle round, and gives the ranks that keep lines and frames shortest.
Ranking rank(const Outline& outline);

}  // namespace hanji::graph
