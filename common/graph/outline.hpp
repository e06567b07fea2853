#pragma once

#include "common/graph/graph.hpp"

// What the layered layout takes and gives. It knows sizes, and no words.
namespace hanji::graph {

struct Outline {
    struct Box {
        /// The least. It may grow to have room for its lines.
        Size size;
        int frame = none;
        /// It holds other boxes of the outline, which give it its size.
        bool is_frame = false;
        bool has_walls = true;
        /// The cells of its top wall that no line may touch, all in a row.
        int title_room = 0;
        /// Of a frame whose title stands under that stretch, and not in it.
        int heading_rows = 0;
        int peers = none;
    };
    struct Line {
        int from = 0;
        int to = 0;
        Stroke stroke = Stroke::solid;
        std::array<Head, 2> heads{};
        bool is_aside = false;
        Size label;
        /// The column or row of the label that the line runs through, which may be just beyond it.
        int label_pin = 0;
    };

    Way direction = Way::down;
    bool in_ascii = false;
    bool has_fans = true;
    std::vector<Box> boxes;
    std::vector<Line> lines;
    /// The columns that it should keep within, if the order of its boxes allows.
    int width = 0;
    /// Unless it is 0, boxes leave a rank that would be broader than this, and frames are stacked.
    int broadest_rank = 0;

    bool is_upright() const { return diagram::axis_of(direction) == Axis::down; }
    // From one line to the next beside it. Columns are narrow, and a + shows no arms, so lines in
    // those keep a blank between them.
    int pitch_across() const { return is_upright() || in_ascii ? 2 : 1; }
    int pitch_along() const { return !is_upright() || in_ascii ? 2 : 1; }
};

struct Route {
    /// From a wall's cell to a wall's cell, in the edge's own direction. Empty if it is not drawn.
    std::vector<Point> corners;
    Rect label;
};

struct Arrangement {
    Size size;
    std::vector<Rect> boxes;
    std::vector<Route> routes;
};

}  // namespace hanji::graph
