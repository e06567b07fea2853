// The commands that add, change and remove connectors.

#include <algorithm>

#include "common/drawing/diagram_edit.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

using namespace diagram;

Result<> check_apart(Rect from, Rect to) {
    if (from == to) return fail("a connector needs two different boxes");
    if (from.contains(to) || to.contains(from)) return fail("one of the boxes is inside the other");
    return {};
}

/// If the box is named by a cell of its wall, or an editor has pointed at one, the line ends there.
void pin(Terminal& terminal, const BoxName& name) {
    const Point place = name.by == BoxName::By::cell ? name.place : name.last;
    const Rect box = terminal.end.box;
    const Ways along = wall_ways(box, place);
    if (name.by == BoxName::By::label || !is_on_wall(box, place) || !along.is_straight()) return;
    const Way across = clockwise(along.first());
    terminal.end.place = place;
    terminal.end.way = box.contains(place + across) ? across : back(across);
    terminal.hold = Terminal::Hold::fixed;
}

Result<> add_label(const DiagramEdit& edit, Link& link) {
    HANJI_ASSIGN(const auto rows, edit.label_rows());
    if (rows.empty()) return {};
    Canvas cells(size_of(rows), rows.front().blank());
    int y = 0;
    for (const Canvas& row : rows)
        cells.copy(row, row.bounds(), {(cells.size().width - row.size().width) / 2, y++});
    link.labels.push_back({std::move(cells)});
    return {};
}

/// Takes the command's connector off, lets `change(Link&)` alter it, and lays it again.
template <class Change>
Result<Edit> lay_again(const Canvas& canvas, const Command& command, Change change) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Connector connector, edit.connector());
    Link link = link_of(edit.boxes, connector);
    link.labels = labels_of(edit.boxes, connector);
    HANJI_TRY(change(edit, link));

    const Connection old = connection_of(edit.boxes, connector);
    const bool is_reversed = link.terminals[0].end.head != 0 && link.terminals[1].end.head == 0;
    edit.undo_connecting(link.terminals[is_reversed ? 1 : 0].end.box,
                         link.terminals[is_reversed ? 0 : 1].end.box,
                         command.verb == Verb::caption ? command.text : old.label);
    edit.undo_cutting(old);
    edit.plan.cut.push_back(connector);
    edit.plan.links.push_back(std::move(link));
    return edit.finish();
}

}  // namespace

Result<Edit> connect(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Rect from, edit.box(0));
    HANJI_ASSIGN(const Rect to, edit.box(1));
    HANJI_TRY(check_apart(from, to));
    Link link = edit.new_link(from, to, command.choice<Heads>(1), command.choice<bool>(0));
    for (const std::size_t side : {0, 1}) pin(link.terminals[side], command.boxes[side]);
    if (command.numbers.size() > 2) diagram::restyle(link, command.choice<LineStyle>(2));
    HANJI_TRY(add_label(edit, link));
    edit.plan.links.push_back(std::move(link));
    edit.undo_connecting(from, to, command.text);
    return edit.finish();
}

Result<Edit> disconnect(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Rect from, edit.box(0));
    HANJI_ASSIGN(const Rect to, edit.box(1));
    const bool takes_one = command.choice<bool>(0);
    std::vector<Connection> gone;
    std::vector<Connection> kept;
    for (Connection& connection : connections_of(edit.boxes, std::array{from, to})) {
        const bool is_backward = connection.from == to && connection.to == from;
        const bool is_meant = ((connection.from == from && connection.to == to) ||
                               (is_backward && (!takes_one || connection.heads != 1))) &&
                              ((command.text.empty() && !takes_one) ||
                               has_same_words(connection.label, command.text));
        (is_meant && (!takes_one || gone.empty()) ? gone : kept).push_back(std::move(connection));
    }
    if (gone.empty()) {
        return fail("no such connector joins the boxes at {},{} and {},{}", from.left + 1,
                    from.top + 1, to.left + 1, to.top + 1);
    }
    for (const Connection& connection : gone) {
        bool is_broken = false;
        for (const Connector& part : connection.parts) {
            const auto runs_along = [&](const Connection& other) {
                return is_among(other.parts, part);
            };
            if (std::ranges::any_of(kept, runs_along)) continue;
            add_once(edit.plan.cut, part);
            is_broken = true;
        }
        if (!is_broken)
            return fail("other boxes share all of that line; unlink removes a part of it");
        edit.undo_cutting(connection);
    }
    return edit.finish();
}

Result<Edit> unlink(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Connector connector, edit.connector());
    edit.undo_cutting(connection_of(edit.boxes, connector));
    edit.plan.cut.push_back(connector);
    return edit.finish();
}

Result<Edit> relink(const Canvas& canvas, const Command& command) {
    return lay_again(canvas, command, [&](const DiagramEdit& edit, Link& link) -> Result<> {
        HANJI_ASSIGN(const Rect box, edit.box());
        const std::size_t nearest = link.old_index_near(command.point());
        const std::size_t side = 2 * nearest + 1 < link.old_path.size() ? 0 : 1;
        const End& other = link.terminals[1 - side].end;
        if (other.kind == End::Kind::wall) HANJI_TRY(check_apart(other.box, box));
        Terminal& terminal = link.terminals[side];
        if (terminal.end.kind != End::Kind::wall) terminal.end.is_joined = terminal.end.head == 0;
        terminal.end.kind = End::Kind::wall;
        terminal.end.box = box;
        terminal.end.place = box.centre();
        terminal.hold = Terminal::Hold::none;
        pin(terminal, command.boxes[0]);
        link.old_corners.clear();
        return {};
    });
}

Result<Edit> bend(const Canvas& canvas, const Command& command) {
    return lay_again(canvas, command, [&](const DiagramEdit& /*edit*/, Link& link) -> Result<> {
        if (std::max(std::abs(command.numbers[2]), std::abs(command.numbers[3])) > max_canvas_side)
            return fail("that is beyond any canvas");
        const Point cell = link.old_path[link.old_index_near(command.point())];
        link.detour = {cell, command.point(2)};
        return {};
    });
}

Result<Edit> caption(const Canvas& canvas, const Command& command) {
    return lay_again(canvas, command, [](const DiagramEdit& edit, Link& link) {
        const bool was_beside = !link.labels.empty() && !link.labels.front().is_on_line;
        link.labels.clear();
        auto added = add_label(edit, link);
        for (Label& label : link.labels) label.is_on_line = !was_beside;
        return added;
    });
}

Result<Edit> rewire(const Canvas& canvas, const Command& command) {
    return lay_again(canvas, command, [&](const DiagramEdit& /*edit*/, Link& link) -> Result<> {
        link.ink.is_dashed = command.choice<bool>(2);
        const auto heads = command.choice<Heads>(3);
        const End model = link.terminals[1].end;
        for (const std::size_t side : {0, 1}) {
            End& end = link.terminals[side].end;
            const bool is_front = (side == 1) != command.choice<bool>(4);
            const bool has_head = heads == Heads::both || (heads == Heads::one && is_front);
            if (has_head == (end.head != 0) || end.kind == End::Kind::junction) continue;
            end.head = !has_head ? 0 : model.head != 0 ? model.head : link.ink.head_glyph(Way::up);
            end.is_head_in_wall =
                has_head && model.is_head_in_wall && end.kind == End::Kind::wall && !end.has_gap;
            end.is_joined = !has_head && end.kind == End::Kind::wall && !end.has_gap;
        }
        return {};
    });
}

}  // namespace hanji::tools
