#include "common/graph/reading.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/diagram/box_text.hpp"
#include "common/diagram/label_lines.hpp"
#include "common/diagram/labels.hpp"
#include "common/diagram/links.hpp"
#include "common/graph/indices.hpp"

namespace hanji::graph {
namespace {

using namespace diagram;

Shape shape_of(const Grid& grid, Rect box, LineStyle style) {
    const char32_t corner = grid.glyph(box.origin());
    if (corner == U'◇') return Shape::decision;
    if (corner == '/') return Shape::slanted;
    if (style == LineStyle::round || corner == '.' || corner == ',') return Shape::round;
    if (style == LineStyle::doubled) return Shape::doubled;
    return style == LineStyle::heavy ? Shape::heavy : Shape::box;
}

Head head_of(const End& end) {
    if (end.head == 0) return Head::plain;
    return head_like(end.head, Way::up) == U'△' ? Head::hollow : Head::arrow;
}

/// The ends at its `from` and at its `to`.
std::array<End, 2> tips_of(const Connection& connection) {
    const auto tip_of = [](const Connector& part) {
        return part.ends[part.ends[0].kind == End::Kind::junction ? 1 : 0];
    };
    if (connection.parts.size() > 1)
        return {tip_of(connection.parts.front()), tip_of(connection.parts.back())};
    std::array ends = connection.parts.front().ends;
    if (ends[0].box != connection.from || ends[1].box != connection.to) std::swap(ends[0], ends[1]);
    return ends;
}

class Reader {
public:
    explicit Reader(const Boxes& boxes) : boxes_(boxes), grid_(boxes.grid()) {}

    Result<Reading> run(std::span<const Rect> among) && {
        for (const Rect box : among) HANJI_TRY(add_box(box));
        reading_.connections = connections_of(boxes_, among);
        HANJI_TRY(boxes_.check_steps());
        std::array<int, 4> votes{};
        for (const Connection& connection : reading_.connections) {
            const std::array tips = tips_of(connection);
            HANJI_TRY(add_edge(connection, tips));
            votes[index_of(tips[1].way)] += connection.heads == 1 ? 2 : 1;
        }
        reading_.graph.direction = std::ranges::max({Way::down, Way::right, Way::left, Way::up}, {},
                                                    [&](Way way) { return votes[index_of(way)]; });
        return std::move(reading_);
    }

private:
    /// A frame comes before what it holds, so the last that holds the area is the innermost.
    Result<int> add(Node node, Rect place, Rect area) {
        int depth = 0;
        for (const int other : indices_of(reading_.places)) {
            const Rect around = reading_.places[other];
            if (!around.grown(-1, -1).contains(area) ||
                (node.shape == Shape::bare && !boxes_.is_frame(around)))
                continue;
            node.parent = other;
            ++depth;
        }
        if (depth > max_nesting) return fail("frames nest at most {} deep", max_nesting);
        reading_.places.push_back(place);
        HANJI_ASSIGN(const int index, reading_.graph.add(std::move(node)));
        if (!place.empty()) node_at_[place.origin()] = index;
        return index;
    }

    Result<int> add_box(Rect box) {
        const Ink ink = ink_of_box(grid_, box);
        return add({.label = label_of(boxes_, box),
                    .shape = shape_of(grid_, box, ink.style),
                    .is_dashed = ink.is_dashed,
                    .pen = ink.pen},
                   box, box);
    }

    /// The rows of words that a loose end leads to.
    std::vector<Rect> words_at(const End& end) const {
        Point place = grid_.is_blank(end.place) ? end.place + end.way : end.place;
        const bool is_upright = axis_of(end.way) == Axis::down;
        if (is_upright && grid_.is_blank(end.place) && grid_.is_text(end.place + Way::left))
            place = end.place + Way::left;
        if (!grid_.is_text(place) || boxes_.is_wall(place)) return {};
        std::vector<Rect> rows = {grid_.phrase_at(place)};
        constexpr std::size_t most_rows = 4;
        for (place = place + end.way; is_upright && rows.size() < most_rows &&
                                      grid_.is_text(place) && !boxes_.is_wall(place);
             place = place + end.way)
            rows.push_back(grid_.phrase_at(place));
        std::ranges::sort(rows, {}, &Rect::top);
        return rows;
    }

    Result<int> node_at(const End& end) {
        const std::vector<Rect> rows = end.box.empty() ? words_at(end) : std::vector<Rect>();
        Node node{.shape = Shape::bare};
        Rect place = end.box;
        for (const Rect row : rows) {
            add_label_line(node.label, grid_.text_of(row));
            node.pen = grid_.cell(row.origin()).style();
            place = place | row;
            reading_.words.push_back(row);
        }
        // The branches of a fan share its loose end.
        const Point key = place.empty() ? end.place : place.origin();
        if (const auto known = node_at_.find(key); known != node_at_.end()) return known->second;
        if (!end.box.empty()) return add_box(end.box);
        HANJI_ASSIGN(const int index,
                     add(std::move(node), place, place | Rect::at(end.place + back(end.way))));
        return node_at_[key] = index;
    }

    Result<> add_edge(const Connection& connection, const std::array<End, 2>& tips) {
        const Ink& ink = connection.parts.back().ink;
        Edge edge{.stroke = connection.is_dashed            ? Stroke::dashed
                            : ink.style == LineStyle::heavy ? Stroke::heavy
                                                            : Stroke::solid,
                  .heads = {head_of(tips[0]), head_of(tips[1])},
                  .pen = ink.pen};
        HANJI_ASSIGN(edge.from, node_at(tips[0]));
        HANJI_ASSIGN(edge.to, node_at(tips[1]));
        for (const Connector& part : connection.parts) {
            for (const Label& label : labels_of(boxes_, part)) {
                const auto is_in_it = [&](int node) {
                    return reading_.graph.nodes[node].shape == Shape::bare &&
                           reading_.places[node].overlaps(label.area());
                };
                if (is_in_it(edge.from) || is_in_it(edge.to)) continue;
                add_label_line(edge.label, label.text());
                edge.label_pen = grid_.cell(label.rows.front().origin()).style();
                std::ranges::copy(label.rows, std::back_inserter(reading_.words));
            }
        }
        return reading_.graph.add(std::move(edge));
    }

    const Boxes& boxes_;
    const Grid& grid_;
    Reading reading_;
    std::map<Point, int> node_at_;
};

}  // namespace

Result<Reading> read(const Boxes& boxes, std::span<const Rect> among) {
    return Reader(boxes).run(among);
}

void lift_edges(Sheet& sheet, const Reading& reading) {
    std::set<std::pair<Point, Way>> lifted;
    std::vector<Point> junctions;
    for (const Connection& connection : reading.connections) {
        for (const Connector& part : connection.parts) {
            if (lifted.emplace(part.ends[0].place, part.ends[0].way).second) lift(sheet, part);
            for (const End& end : part.ends) {
                if (end.kind == End::Kind::junction) junctions.push_back(end.place);
            }
        }
    }
    for (const Point junction : junctions) sheet.erase(Rect::at(junction));
    for (const Rect row : reading.words) sheet.erase(row);
}

void lift_nodes(Sheet& sheet, const Boxes& boxes, const Reading& reading) {
    const std::vector<bool> is_group = reading.graph.groups();
    for (const int node : indices_of(reading.places)) {
        const Rect box = reading.places[node];
        if (reading.graph.nodes[node].shape == Shape::bare) continue;
        if (!is_group[node]) {
            sheet.erase(box);
            continue;
        }
        for_each_wall_cell(box, [&](Point place) { sheet.erase(Rect::at(place)); });
        if (!title_of(boxes.grid(), box).empty()) continue;
        for_each_point(heading_of(boxes, box), [&](Point place) {
            if (boxes.grid().is_text(place)) sheet.erase(Rect::at(place));
        });
    }
}

}  // namespace hanji::graph
