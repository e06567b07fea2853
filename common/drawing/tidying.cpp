// Reads a drawn diagram as a graph, and draws that again.

#include <algorithm>

#include "common/canvas/find.hpp"
#include "common/drawing/diagram_edit.hpp"
#include "common/drawing/tools.hpp"
#include "common/graph/indices.hpp"
#include "common/graph/proof.hpp"
#include "common/graph/reading.hpp"
#include "common/text/unicode.hpp"

namespace hanji::tools {
namespace {

using namespace diagram;
using graph::indices_of;

/// These are low because the room's other edits wait for the layout.
constexpr std::size_t max_tidied_boxes = 500;
constexpr std::size_t max_tidied_connectors = 750;

/// The named boxes, with all that they hold, lie in or are joined to. Without names, every box.
Result<std::vector<Rect>> whole_diagram(const DiagramEdit& edit, const Command& command) {
    const Boxes& boxes = edit.boxes;
    const std::vector<Rect> all = boxes.within(boxes.grid().canvas().bounds());
    std::vector<Rect> found = all;
    if (!command.boxes.empty()) {
        HANJI_ASSIGN(found, edit.each_box());
    }
    for (std::size_t done = 0;
         done < found.size() && found.size() <= max_tidied_boxes && found.size() < all.size();) {
        const std::vector<Rect> newest(found.begin() + static_cast<int>(done), found.end());
        done = found.size();
        const auto add = [&](Rect box) {
            if (!box.empty() && std::ranges::count(found, box) == 0) found.push_back(box);
        };
        for (const Connection& connection : connections_of(boxes, newest)) {
            add(connection.from);
            add(connection.to);
        }
        for (const Rect box : all) {
            if (std::ranges::any_of(newest, [&](Rect known) { return known.overlaps(box); }))
                add(box);
        }
    }
    HANJI_TRY(boxes.check_steps());
    if (found.empty()) return fail("there are no boxes to tidy");
    if (found.size() > max_tidied_boxes)
        return fail("tidy takes at most {} boxes", max_tidied_boxes);
    std::ranges::sort(found, {}, &Rect::origin);
    return found;
}

/// A graph cannot express that two boxes share cells, so tidy would lose that.
Result<> check_apart(std::span<const Rect> boxes) {
    for (const Rect outer : boxes) {
        for (const Rect box : boxes) {
            if (box.origin() <= outer.origin() || !box.overlaps(outer) ||
                outer.grown(-1, -1).contains(box))
                continue;
            return fail("the boxes at {},{} and {},{} touch, and tidy would part them",
                        outer.left + 1, outer.top + 1, box.left + 1, box.top + 1);
        }
    }
    return {};
}

Result<> check_nothing_stays_in(const Grid& rest, std::span<const Rect> boxes) {
    for (const Rect box : boxes) {
        std::optional<Point> first;
        for_each_mark(rest, box, [&](Point place) { first = first.value_or(place); });
        if (!first) continue;
        return fail(
            "{} at {},{} belongs to no box or connector, and tidy would take its frame away",
            quoted_excerpt(rest.text_of(rest.phrase_at(*first))), first->x + 1, first->y + 1);
    }
    return {};
}

/// A line that is not read as a connector may still lead to the diagram.
Result<> check_nothing_is_cut_off(const Grid& old, const Sheet& sheet) {
    const Grid rest = sheet.grid();
    std::optional<Point> first;
    for_each_mark(rest, sheet.touched().grown(1, 1), [&](Point place) {
        const auto leads_to_lifted = [&](Way way) {
            return (old.arms(place).has(way) || old.head(place) == way) &&
                   !old.is_blank(place + way) && rest.is_blank(place + way);
        };
        if (!first && old.is_line(place) && std::ranges::any_of(all_ways, leads_to_lifted))
            first = place;
    });
    if (!first) return {};
    return fail("the line at {},{} is not read as a connector, and tidy would cut it off",
                first->x + 1, first->y + 1);
}

/// Where it was if that is free, and otherwise further down.
Point free_place(const Canvas& canvas, Point origin, Size size) {
    for (;;) {
        const Rect taken =
            content_bounds(canvas, Rect::at(origin, size).grown(1, 0) & canvas.bounds());
        if (taken.empty()) return origin;
        origin.y = taken.bottom + 1;
    }
}

/// The corners and walls of a box that has grown go to its edges, and the rest to its middle.
void carry_box(Sheet& sheet, Rect from, Rect to) {
    if (from.size() == to.size()) return sheet.note({from, to.origin()});
    const Point middle = to.origin() + graph::offset_in(to.size(), from.size()) + Point{1, 1};
    const std::array columns = {from.left, from.left + 1, from.right - 1, from.right};
    const std::array rows = {from.top, from.top + 1, from.bottom - 1, from.bottom};
    for_each_point(Rect::of({3, 3}), [&](Point part) {
        sheet.note({{columns[part.x], rows[part.y], columns[part.x + 1], rows[part.y + 1]},
                    {std::array{to.left, middle.x, to.right - 1}[part.x],
                     std::array{to.top, middle.y, to.bottom - 1}[part.y]}});
    });
}

/// A row of a label that has kept its words is the same cells in another place.
void carry_captions(Sheet& sheet, const Boxes& old, const graph::Reading& reading,
                    const graph::Layout& layout, Point origin) {
    std::set<Point> carried;
    for (const int edge : indices_of(reading.connections)) {
        const graph::Caption& caption = layout.captions[edge];
        for (const Connector& part : reading.connections[edge].parts) {
            for (const Label& label : labels_of(old, part)) {
                for (const Rect row : label.rows) {
                    const auto& rows = caption.words.rows;
                    const auto same = std::ranges::find(rows, old.grid().text_of(row));
                    if (same == rows.end() || !carried.insert(row.origin()).second) continue;
                    const int nth = static_cast<int>(same - rows.begin());
                    sheet.note({row, origin + layout.routes[edge].label.origin() +
                                         Point{caption.indents[nth], nth}});
                }
            }
        }
    }
}

}  // namespace

Result<Edit> tidy(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const std::vector<Rect> boxes, whole_diagram(edit, command));
    HANJI_TRY(check_apart(boxes));
    HANJI_ASSIGN(graph::Reading reading, graph::read(edit.boxes, boxes));
    graph::Graph& graph = reading.graph;
    if (graph.edges.size() > max_tidied_connectors)
        return fail("tidy takes at most {} connectors", max_tidied_connectors);
    if (const int way = command.choice<int>(0); way > 0) graph.direction = all_ways[way - 1];

    Sheet sheet(edit.boxes, edit.largest_canvas());
    lift_edges(sheet, reading);
    const std::vector<bool> is_group = graph.groups();
    for (const int node : indices_of(graph.nodes)) {
        if (!is_group[node] && graph.nodes[node].shape != graph::Shape::bare)
            graph.nodes[node].cells = sheet.grid().canvas().cropped(reading.places[node]);
    }
    lift_nodes(sheet, edit.boxes, reading);
    HANJI_TRY(edit.boxes.check_steps());
    HANJI_TRY(check_nothing_stays_in(sheet.grid(), boxes));
    HANJI_TRY(check_nothing_is_cut_off(edit.boxes.grid(), sheet));

    const Rect old = sheet.touched();
    const int width =
        std::min(std::max(old.width(), graph::usual_width), sheet.reach().right - old.left);
    const bool is_ascii = ink_of_box(edit.boxes.grid(), boxes.front()).style == LineStyle::ascii;
    HANJI_ASSIGN(const graph::Proof proof,
                 make_proof(graph, {width, is_ascii, /*may_turn=*/false}));
    const auto& [layout, cells, is_faithful] = proof;
    if (!is_faithful) return fail("tidy finds no layout that would be read as the same diagram");
    for (const int edge : indices_of(graph.edges)) {
        if (!layout.routes[edge].corners.empty()) continue;
        const Point place = reading.connections[edge].parts.front().cells.front();
        return fail("tidy cannot lay the connector at {},{}", place.x + 1, place.y + 1);
    }
    const Point origin = free_place(sheet.grid().canvas(), old.origin(), cells.size());
    if (const Rect area = cells.bounds() + origin; !sheet.reach().contains(area))
        return fail("that needs a canvas of {}x{}, and this one cannot grow that far", area.right,
                    area.bottom);

    sheet.paste(cells, origin, /*solid=*/false);
    for (const int node : indices_of(graph.nodes)) {
        if (graph.nodes[node].cells)
            carry_box(sheet, reading.places[node], layout.boxes[node] + origin);
    }
    carry_captions(sheet, edit.boxes, reading, layout, origin);
    HANJI_ASSIGN(Canvas result, sheet.finish());
    return edit.finish({std::move(result), sheet.carries(), sheet.touched()});
}

}  // namespace hanji::tools
