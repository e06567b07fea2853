#include "common/raster/tracing.hpp"

#include "common/raster/image.hpp"
#include "common/raster/line_art.hpp"
#include "common/raster/segments.hpp"

namespace hanji {
namespace tracing {
namespace {

using enum Direction;
using enum Piece::Kind;

constexpr int heavy_width = 3;
/// A little more than the room that is left for it, so that it overlaps its line.
constexpr double head_length = 8.5;
/// From the middle of a double line to each of its two.
constexpr int rail_offset = 1;

Point centre_of(Point place) {
    return scaled(Rect::at(place), cell_pixels).origin() +
           Point{cell_pixels.width / 2, cell_pixels.height / 2};
}

/// From the centre of a cell to its edge.
Point to_edge(Direction direction) {
    return {step(direction).x * cell_pixels.width / 2, step(direction).y * cell_pixels.height / 2};
}

/// About 4 pixels: the radius of a symbol, and half the length of a head.
Point short_step(Direction direction) {
    return {step(direction).x * (is_diagonal(direction) ? 2 : 4), step(direction).y * 4};
}

Weight own_weight(const Piece& piece, Direction direction) {
    return is_diagonal(direction) ? Weight::none : piece.weights[index_of(direction) / 2];
}

/// Draws one piece into a figure.
class PieceTracer {
public:
    PieceTracer(const Canvas& canvas, const Pieces& pieces, Point place, Segments& segments,
                Figure& figure)
        : canvas_(canvas),
          pieces_(pieces),
          place_(place),
          piece_(pieces.at(place)),
          style_(canvas.at(place).style()),
          centre_(centre_of(place)),
          segments_(segments),
          figure_(figure) {}

    void trace() {
        const Directions arms = piece_.arms;
        const bool turns = arms.is_bend();
        if (piece_.kind == underscore) return trace_underscore();
        if (piece_.kind == head) return trace_head();
        if (piece_.glyph == U'◇' && turns) return trace_arms(arms, Corner::cut);
        if (piece_.kind == symbol) return trace_symbol();
        if (piece_.kind == cut_corner && turns) return trace_arms(arms, Corner::cut);
        if (piece_.kind == round_corner && turns) return trace_arms(arms, Corner::round);
        trace_arms(arms);
    }

private:
    const Piece* next(Direction direction) const { return piece_at(pieces_, place_ + direction); }

    bool next_has_arm(Direction direction, Direction arm) const {
        return next(direction) != nullptr && next(direction)->arms.has(arm);
    }

    Weight weight(Direction arm) const {
        if (!piece_.arms.has(arm)) return Weight::none;
        Weight found = own_weight(piece_, arm);
        // Unicode lacks some junctions, so a thin one may stand at the start of any line.
        const bool is_stem = piece_.own.count() == 3 && !piece_.own.has(back(arm));
        if ((found == Weight::none || is_stem) && next(arm) != nullptr)
            found = std::max(found, own_weight(*next(arm), back(arm)));
        return found == Weight::none ? Weight::single : found;
    }

    bool is_double(Direction arm) const { return weight(arm) == Weight::doubled; }

    /// No corner or junction is dashed, so its arms take after the lines that they lead to.
    Pen pen(Direction arm) const {
        Pen pen{style_, weight(arm) == Weight::heavy ? heavy_width : 1, piece_.dashes};
        if (piece_.own.is_straight() && piece_.own.has(arm)) return pen;
        const Piece* source = next(arm);
        const bool leads_to_line = source != nullptr && source->own.has(back(arm));
        pen.dashes = leads_to_line ? source->dashes : Dashes::none;
        if (leads_to_line && piece_.kind == line && !piece_.own.has(arm))
            pen.style = canvas_.at(place_ + arm).style();
        return pen;
    }

    /// A line from `start` out to the edge of the cell.
    void trace_arm(Direction arm, Point start) {
        if (!is_double(arm)) return segments_.add(pen(arm), start, centre_ + to_edge(arm));
        for (const int side : {2, -2}) {
            const Point aside = step(turned(arm, side)) * rail_offset;
            segments_.add(pen(arm), start + aside, centre_ + to_edge(arm) + aside);
        }
    }

    /// How far out one rail of a double arm starts, so as to meet the rail that it turns into.
    int rail_inset(Direction arm, Direction side) const {
        if (is_double(side)) return rail_offset;
        return is_double(back(side)) && !is_double(back(arm)) ? -rail_offset : 0;
    }

    /// A single arm stops at the near rail of a double wall, and at the far one of a corner.
    int arm_inset(Direction arm) const {
        const bool one = is_double(turned(arm, 2));
        const bool other = is_double(turned(arm, -2));
        if (piece_.arms.has(back(arm)) || (!one && !other)) return 0;
        return one && other ? rail_offset : -rail_offset;
    }

    void trace_arms(Directions arms, std::optional<Corner> corner = {}) {
        const auto add = [&](Direction arm, int inset, Point aside) {
            const Point start = centre_ + step(arm) * inset + aside;
            segments_.add(pen(arm), start, centre_ + to_edge(arm) + aside);
            if (corner) segments_.soften(start, *corner);
        };
        for (const Direction arm : all_directions) {
            if (!arms.has(arm)) continue;
            if (!is_double(arm)) {
                add(arm, arm_inset(arm), {});
                continue;
            }
            for (const Direction side : {turned(arm, 2), turned(arm, -2)})
                add(arm, rail_inset(arm, side), step(side) * rail_offset);
        }
    }

    /// It lies on the bottom of its cell, and goes on to a pipe or to the foot of a slash.
    void trace_underscore() {
        const Point middle = centre_ + to_edge(down);
        for (const auto& [side, below] : {std::pair{left, down_left}, {right, down_right}}) {
            int halves = 1;
            if (next_has_arm(side, down) || next_has_arm(below, up)) halves = 2;
            if (next_has_arm(side, below)) halves = 3;
            segments_.add({style_}, middle, middle + to_edge(side) * halves);
        }
        if (next_has_arm(up, down)) segments_.add({style_}, centre_ + to_edge(up), middle);
    }

    /// The cell of the wall that lies in that direction, if there is one.
    std::optional<Point> wall_towards(Direction direction) const {
        const Piece* wall = next(direction);
        if (wall == nullptr || wall->kind == head || wall->kind == underscore ||
            wall->kind == symbol || piece_.arms.has(direction))
            return std::nullopt;
        return place_ + direction;
    }

    /// From the middle of a wall to its surface.
    double half_thickness(Point wall) const {
        const auto is_thick = [](Weight weight) { return weight > Weight::single; };
        return std::ranges::any_of(pieces_.at(wall).weights, is_thick) ? heavy_width / 2.0 : 0.5;
    }

    void trace_head() {
        const Direction pointing = piece_.pointing;
        const Direction tail = back(pointing);
        Directions others = piece_.arms;
        others.remove(tail);
        trace_arms(others);

        // A head that is set in a wall touches that one.
        std::optional<Point> wall = wall_towards(pointing);
        const int sides = (piece_.arms & Directions::beside(pointing)).count();
        if (sides == 2 || (sides == 1 && !wall)) wall = place_;
        const Point tip = wall ? centre_of(*wall) : centre_ + to_edge(pointing);
        const Point base = tip - short_step(pointing) * 2;
        if (!piece_.arms.has(tail)) {
            if (wall != place_) segments_.add({style_}, centre_, base);
        } else if (wall != place_) {
            trace_arm(tail, base);
        }

        const Vertex way = unit(vertex_at(tip) - vertex_at(base));
        const Vertex front = vertex_at(tip) - way * (wall ? half_thickness(*wall) : 0);
        const bool is_hollow = is_one_of(piece_.glyph, U"△▷▽◁");
        const Vertex rear = is_hollow ? vertex_at(base) : front - way * head_length;
        const Vertex aside = normal(way) * (weight(tail) > Weight::single ? 4.5 : 3.5);
        add_outline({front, rear + aside, rear - aside}, is_hollow);
    }

    void trace_symbol() {
        // At the end of a line it moves up to the wall that the line leads to.
        Point middle = centre_;
        if (const Direction onward = back(piece_.arms.first()); piece_.arms.count() == 1) {
            if (const auto wall = wall_towards(onward))
                middle = centre_of(*wall) - short_step(onward);
        }
        const char32_t glyph = piece_.glyph;
        const bool is_hollow = is_one_of(glyph, U"o○◯◇");
        for (const Direction arm : all_directions) {
            if (piece_.arms.has(arm)) trace_arm(arm, is_hollow ? middle + short_step(arm) : middle);
        }

        const Vertex at = vertex_at(middle);
        if (is_one_of(glyph, U"x×")) {
            for (const Point corner : {Point{3, 3}, Point{3, -3}})
                segments_.add({style_}, middle - corner, middle + corner);
        } else if (is_one_of(glyph, U"◇◆")) {
            add_outline(
                {at + Vertex{0, -4}, at + Vertex{4, 0}, at + Vertex{0, 4}, at + Vertex{-4, 0}},
                is_hollow);
        } else {
            figure_.dots.push_back({style_, at, is_hollow});
        }
    }

    void add_outline(Polygon outline, bool is_hollow) {
        if (!is_hollow) return figure_.solids.push_back({style_, std::move(outline)});
        Stroke stroke{{style_}, outline.front(), {}, true};
        for (std::size_t at = 1; at < outline.size(); ++at) stroke.steps.push_back({outline[at]});
        figure_.strokes.push_back(std::move(stroke));
    }

    const Canvas& canvas_;
    const Pieces& pieces_;
    Point place_;
    const Piece& piece_;
    Style style_;
    Point centre_;
    Segments& segments_;
    Figure& figure_;
};

}  // namespace
}  // namespace tracing

Result<Figure> trace(const Canvas& canvas) {
    Figure figure{canvas};
    if (canvas.is_letter_canvas()) return figure;
    HANJI_ASSIGN(const tracing::Pieces pieces, tracing::line_art(canvas));
    tracing::Segments segments;
    for (const auto& [place, piece] : pieces) {
        tracing::PieceTracer(canvas, pieces, place, segments, figure).trace();
        figure.cells.put(place, Cell(Glyph(), canvas.at(place).style()));
    }
    std::ranges::move(segments.strokes(), std::back_inserter(figure.strokes));
    return figure;
}

}  // namespace hanji
