#include "common/graph/painting.hpp"

#include <algorithm>
#include <map>

#include "common/canvas/text_layout.hpp"
#include "common/graph/indices.hpp"
#include "common/text/unicode.hpp"

namespace hanji::graph {
namespace {

using diagram::Grid;
using diagram::Ink;
using diagram::Ways;

/// Adds columns or rows just inside the walls. Walls and dividers are carried on across them.
Canvas stretched_to(const Canvas& cells, Size size) {
    const Size own = cells.size();
    const Point offset = offset_in(size, own);
    // For a column or row of the result: the old one that it is or follows, and whether it is new.
    const auto source = [](int at, int before, int length, int grown) {
        if (at == 0 || at == grown - 1) return std::pair(at == 0 ? 0 : length - 1, false);
        const int inner = std::clamp(at - before, 0, length - 1);
        return std::pair(std::min(inner, length - 2), inner == 0 || inner == length - 1);
    };
    Canvas result(size, cells.blank());
    for_each_point(result.bounds(), [&](Point place) {
        const auto [x, is_new_column] = source(place.x, offset.x, own.width, size.width);
        const auto [y, is_new_row] = source(place.y, offset.y, own.height, size.height);
        const Point from{x, y};
        std::optional<Cell> cell = cells.at(from);
        if (is_new_column || is_new_row) {
            const Way way = is_new_column ? Way::right : Way::down;
            const bool is_edge =
                is_new_column ? y == 0 || y == own.height - 1 : x == 0 || x == own.width - 1;
            cell = diagram::stretched(Grid(cells), from, from + way, way);
            if (is_new_column && is_new_row)
                cell.reset();
            else if (is_edge && !cell)
                cell = ink_of_box(Grid(cells), cells.bounds()).cell(way);
        }
        if (cell) result.fill(Rect::at(place), *cell);
    });
    return result;
}

class GraphPainter {
public:
    GraphPainter(const Graph& graph, const Layout& layout, bool in_ascii)
        : graph_(graph),
          layout_(layout),
          in_ascii_(in_ascii),
          is_group_(graph.groups()),
          canvas_(layout.size) {}

    Result<Canvas> run() && {
        for (const int node : indices_of(graph_.nodes)) HANJI_TRY(paint_node(node));
        const Canvas walls = canvas_;
        for (const int edge : indices_of(graph_.edges)) note_turns(edge);
        // Where two lines cross, the upright one is drawn over the other. A junction would read as
        // a fan.
        for (const Axis axis : {Axis::across, Axis::down}) {
            for (const int edge : indices_of(graph_.edges)) paint_runs(edge, axis, Grid(walls));
        }
        for (const auto& [place, turn] : turns_) canvas_.put(place, turn.ink.cell(turn.arms));
        for (const int edge : indices_of(graph_.edges)) {
            if (layout_.routes[edge].corners.empty()) continue;
            for (const int end : {0, 1}) paint_end(edge, end);
            HANJI_TRY(paint_caption(edge));
        }
        for (const int node : indices_of(graph_.nodes)) {
            if (is_group_[node]) HANJI_TRY(paint_title(node));
        }
        return std::move(canvas_);
    }

private:
    struct Turn {
        Ways arms;
        Ink ink;
    };

    Ink ink_of_edge(int index) const {
        Ink ink = ink_of(graph_.edges[index].stroke, in_ascii_);
        ink.pen = graph_.edges[index].pen;
        return ink;
    }

    Ink ink_of_node(const Node& node) const {
        const LineStyle style = in_ascii_                      ? LineStyle::ascii
                                : node.shape == Shape::round   ? LineStyle::round
                                : node.shape == Shape::doubled ? LineStyle::doubled
                                : node.shape == Shape::heavy   ? LineStyle::heavy
                                                               : LineStyle::single;
        return {style, node.is_dashed && style != LineStyle::doubled, node.pen};
    }

    Result<> paint_node(int index) {
        const Node& node = graph_.nodes[index];
        const Rect box = layout_.boxes[index];
        if (node.cells) {
            const Canvas cells = stretched_to(*node.cells, box.size());
            canvas_.copy(cells, cells.bounds(), box.origin());
            return {};
        }
        if (node.shape != Shape::bare) paint_walls(canvas_, box, ink_of_node(node));
        if (node.shape == Shape::decision || node.shape == Shape::slanted) {
            const std::u32string_view corners =
                node.shape == Shape::decision && !in_ascii_ ? U"◇◇" : U"/\\";
            for (const Point corner : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
                canvas_.put({corner.x == 0 ? box.left : box.right - 1,
                             corner.y == 0 ? box.top : box.bottom - 1},
                            Cell(Glyph(corners[corner.x ^ corner.y]), node.pen));
            }
        }
        return is_group_[index] ? Result<>()
                                : paint_words(canvas_, box, layout_.labels[index], node.pen);
    }

    void note_turns(int edge) {
        const std::vector<Point>& corners = layout_.routes[edge].corners;
        for (int at = 1; at + 1 < count_of(corners); ++at) {
            Turn& turn = turns_.try_emplace(corners[at], Turn{{}, ink_of_edge(edge)}).first->second;
            for (const Point next : {corners[at - 1], corners[at + 1]}) {
                if (next != corners[at]) turn.arms |= diagram::way_between(corners[at], next);
            }
        }
    }

    void paint_runs(int edge, Axis axis, const Grid& walls) {
        const std::vector<Point>& corners = layout_.routes[edge].corners;
        const Ink ink = ink_of_edge(edge);
        const Cell straight = ink.cell(axis == Axis::down ? Way::down : Way::right);
        for (int at = 1; at < count_of(corners); ++at) {
            const Way way = diagram::way_between(corners[at - 1], corners[at]);
            if (axis_of(way) != axis || corners[at - 1] == corners[at]) continue;
            for (Point place = corners[at - 1] + way; place != corners[at]; place = place + way) {
                if (const auto turn = turns_.find(place); turn != turns_.end())
                    turn->second.arms |= Ways::along(way);
                canvas_.put(place, walls.is_blank(place)
                                       ? straight
                                       : with_arms(walls, place, Ways::all(), ink));
            }
        }
    }

    void paint_end(int index, int end) {
        const Edge& edge = graph_.edges[index];
        const std::vector<Point>& corners = layout_.routes[index].corners;
        const Point wall = end == 0 ? corners.front() : corners.back();
        const Way out = diagram::way_between(wall, corners[end == 0 ? 1 : corners.size() - 2]);
        const Ink ink = ink_of_edge(index);
        const int node = end == 0 ? edge.from : edge.to;
        const bool is_bare = graph_.nodes[node].shape == Shape::bare;
        const Point tip = is_bare && layout_.labels[node].empty() ? wall : wall + out;
        if (edge.heads[end] == Head::hollow && !in_ascii_) {
            canvas_.put(tip, Cell(Glyph(diagram::head_like(U'△', back(out))), ink.pen));
        } else if (edge.heads[end] != Head::plain) {
            canvas_.put(tip, ink.head(back(out)));
        } else if (tip == wall) {
            canvas_.put(tip, ink.cell(out));
        } else if (!is_bare && Grid(canvas_).is_line(wall)) {
            const Ways arms =
                Grid(canvas_).arms(wall) | diagram::wall_ways(layout_.boxes[node], wall) | out;
            canvas_.put(wall, with_arms(Grid(canvas_), wall, arms, ink));
        }
    }

    Result<> paint_caption(int edge) {
        const Caption& caption = layout_.captions[edge];
        const Rect area = layout_.routes[edge].label;
        for (const int row : indices_of(caption.indents)) {
            const Point start = area.origin() + Point{caption.indents[row], row};
            const Rect padded = Rect::at(start, {caption.words.widths[row], 1}).grown(1, 0);
            if (Grid(canvas_).own_arms(padded.origin()) == Ways::along(Way::left))
                canvas_.fill(padded, Cell());
            HANJI_TRY(
                paint_row(canvas_, start, caption.words.rows[row], graph_.edges[edge].label_pen));
        }
        return {};
    }

    /// In the first stretch of the top wall that no line touches.
    Result<> paint_title(int group) {
        const Words& title = layout_.labels[group];
        const Rect frame = layout_.boxes[group];
        const Grid grid(canvas_);
        int free = 0;
        for (Point place{frame.left + 1, frame.top}; !title.empty() && place.x < frame.right - 1;
             ++place.x) {
            const bool is_free =
                grid.own_arms(place) == Ways::along(Way::left) &&
                grid.head(place + Way::up) != Way::down &&
                grid.is_blank(Rect::at(place + Way::down, {1, heading_rows(title)}));
            free = is_free ? free + 1 : 0;
            if (free < title_room(title)) continue;
            const Point start = place - Point{free - 2, 0};
            const Style pen = graph_.nodes[group].pen;
            if (heading_rows(title) == 0)
                return paint_row(canvas_, start, fmt::format(" {} ", title.rows.front()), pen);
            for (const int row : indices_of(title.rows))
                HANJI_TRY(paint_row(canvas_, start + Point{1, 1 + row}, title.rows[row], pen));
            return {};
        }
        if (title.empty()) return {};
        return fail("the title {} has no room in its frame", quoted_excerpt(title.rows.front()));
    }

    const Graph& graph_;
    const Layout& layout_;
    bool in_ascii_;
    std::vector<bool> is_group_;
    Canvas canvas_;
    std::map<Point, Turn> turns_;
};

}  // namespace

Ink ink_of(Stroke stroke, bool in_ascii) {
    return {in_ascii                  ? LineStyle::ascii
            : stroke == Stroke::heavy ? LineStyle::heavy
                                      : LineStyle::single,
            stroke == Stroke::dashed};
}

void paint_walls(Canvas& canvas, Rect box, const Ink& ink) {
    for (const int y : {box.top, box.bottom - 1})
        canvas.fill({box.left, y, box.right, y + 1}, ink.cell(Way::right));
    for (const int x : {box.left, box.right - 1}) {
        canvas.fill({x, box.top, x + 1, box.bottom}, ink.cell(Way::down));
        for (const int y : {box.top, box.bottom - 1})
            canvas.put({x, y}, ink.cell(diagram::wall_ways(box, {x, y})));
    }
}

Result<> paint_row(Canvas& canvas, Point place, std::string_view row, Style pen) {
    HANJI_TRY(hanji::lay_out(
        row, [&](Point at, const Glyph& glyph) { canvas.put(place + at, Cell(glyph, pen)); }));
    return {};
}

Result<> paint_words(Canvas& canvas, Rect area, const Words& words, Style pen) {
    for (const int row : indices_of(words.rows)) {
        const Point offset = offset_in(area.size(), {words.widths[row], words.size.height});
        HANJI_TRY(paint_row(canvas, area.origin() + offset + Point{0, row}, words.rows[row], pen));
    }
    return {};
}

Result<Canvas> paint(const Graph& graph, const Layout& layout, bool in_ascii) {
    HANJI_TRY(at_place("its layout", canvas_size(layout.size.width, layout.size.height)));
    return GraphPainter(graph, layout, in_ascii).run();
}

Result<> finish(Drawing& drawing, std::string_view title, const DrawSettings& settings) {
    const Canvas body = drawing.canvas;
    if (body.size().width > settings.width) {
        drawing.remarks.push_back(fmt::format("it takes {} columns, and cannot be made to fit {}",
                                              body.size().width, settings.width));
    }
    const Words words = wrapped(title, std::max(body.size().width, settings.width));
    if (words.empty()) return {};
    const int width = std::max(body.size().width, words.size.width);
    const int top = words.size.height + 1;
    HANJI_ASSIGN(const Size size, canvas_size(width, top + body.size().height));
    drawing.canvas = Canvas(size);
    drawing.canvas.copy(body, body.bounds(), {(width - body.size().width) / 2, top});
    return paint_words(drawing.canvas, Rect::of({width, words.size.height}), words);
}

}  // namespace hanji::graph
