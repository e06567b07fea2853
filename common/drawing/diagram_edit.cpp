#include "common/drawing/diagram_edit.hpp"

#include <algorithm>

#include "common/canvas/find.hpp"
#include "common/diagram/label_lines.hpp"

namespace hanji {

using namespace diagram;

Result<Rect> DiagramEdit::find(const BoxName& name) const {
    if (name.by == BoxName::By::label) return box_labelled(boxes, name.label.value_or(""));
    const auto [x, y] = name.place + Point{1, 1};
    if (name.by == BoxName::By::cell) {
        if (const auto found = boxes.at(name.place)) return *found;
        return fail("there is no box at {},{}", x, y);
    }
    const auto found = boxes.with_corner(name.place);
    if (!found) return fail("the box at {},{} is no longer there", x, y);
    if (name.label && !has_same_words(*name.label, label_of(boxes, *found)))
        return fail("the box at {},{} has other words now", x, y);
    return *found;
}

Result<Rect> DiagramEdit::box(std::size_t index) const {
    return checked(find(command_.boxes[index]));
}

Result<Rect> DiagramEdit::area_of(const BoxName& name) const {
    const Rect asked = Rect::spanning(name.place, name.last);
    const Rect area = content_bounds(canvas_, asked);
    if (boxes.within(area).empty()) {
        return fail("there is no whole box between {},{} and {},{}", asked.left + 1, asked.top + 1,
                    asked.right, asked.bottom);
    }
    if (const auto cut = boxes.cut_by(area))
        return fail("the area cuts through the box at {},{}", cut->left + 1, cut->top + 1);
    return area;
}

Result<std::vector<Placement>> DiagramEdit::placements() const {
    std::vector<Placement> all;
    for (const BoxName& name : command_.boxes) {
        const bool is_area = name.by == BoxName::By::area;
        HANJI_ASSIGN(const Rect area, checked(is_area ? area_of(name) : find(name)));
        if (std::ranges::any_of(all, [&](const Placement& it) { return it.from.contains(area); }))
            continue;
        std::erase_if(all, [&](const Placement& it) { return area.contains(it.from); });
        all.push_back({area, area, is_area});
    }
    return all;
}

Result<std::vector<Rect>> DiagramEdit::each_box() const {
    HANJI_ASSIGN(const std::vector<Placement> named, placements());
    std::vector<Rect> all;
    for (const Placement& placement : named)
        std::ranges::copy(boxes.outermost_within(placement.from), std::back_inserter(all));
    return all;
}

Result<Connector> DiagramEdit::connector() const {
    const Point place = command_.point();
    auto found = canvas_.bounds().contains(place) ? connector_under(boxes, place) : std::nullopt;
    HANJI_TRY(boxes.check_steps());
    if (!found) return fail("there is no connector at {},{}", place.x + 1, place.y + 1);
    return *std::move(found);
}

Result<std::vector<Canvas>> DiagramEdit::label_rows() const {
    return lay_out_label(command_.text, command_.pen, canvas_.blank());
}

Link DiagramEdit::new_link(Rect from, Rect to, Heads heads, bool is_dashed) const {
    Ink ink{connector_style(ink_of_box(boxes.grid(), from).style), is_dashed, command_.pen};
    std::optional<End> model_head;
    std::optional<End> model_tail;
    for (const Rect box : {to, from}) {
        for (const Connector& known : connectors_into(boxes, box)) {
            if (!known.joins_boxes()) continue;
            ink.style = known.ink.style;
            for (const End& end : known.ends) (end.head != 0 ? model_head : model_tail) = end;
        }
    }
    Link link = link_between(from, to, ink, {heads == Heads::both, heads != Heads::plain});
    for (Terminal& terminal : link.terminals) {
        End& end = terminal.end;
        const auto& model = end.head != 0 ? model_head : model_tail;
        if (!model) continue;
        end.head = model->head;
        end.is_head_in_wall = model->is_head_in_wall;
        if (ink.style == LineStyle::ascii) end.is_joined = model->is_joined;
    }
    return link;
}

void DiagramEdit::undo_adding(Rect box, std::string label) {
    undo_by(make_command(Verb::remove_box)
                .with(true)
                .on({BoxName::By::corner, box.origin(), {}, std::move(label)}));
}

void DiagramEdit::undo_connecting(Rect from, Rect to, std::string label) {
    if (from.empty() || to.empty()) lacks_inverse_ = true;
    Command command =
        make_command(Verb::disconnect).with(true).on(BoxName::of(from)).on(BoxName::of(to));
    command.text = std::move(label);
    undo_by(std::move(command));
}

void DiagramEdit::undo_cutting(const Connection& connection) {
    if (connection.from.empty() || connection.to.empty()) lacks_inverse_ = true;
    std::string words;
    for (const Connector& part : connection.parts) {
        for (const Label& label : labels_of(boxes, part)) {
            if (labels_cut_.insert(label.area().origin()).second)
                add_label_line(words, label.text());
        }
    }
    undo_by(make_command(Verb::connect, {}, words, connection.parts.front().ink.pen)
                .with(connection.is_dashed)
                .with(heads_by_count.at(connection.heads))
                .on(BoxName::of(connection.from))
                .on(BoxName::of(connection.to)));
}

Size DiagramEdit::largest_canvas() const {
    if (canvas_.is_letter_canvas()) return canvas_.size();
    return {command_.hints.keeps_width ? canvas_.size().width : max_canvas_side, max_canvas_side};
}

Result<Edit> DiagramEdit::finish() {
    HANJI_TRY(boxes.check_steps());
    HANJI_ASSIGN(Outcome outcome, checked(carry_out(boxes, plan, largest_canvas())));
    return finish(std::move(outcome));
}

Edit DiagramEdit::finish(Outcome outcome) {
    const Size size = outcome.canvas.size();
    Canvas before = canvas_;
    before.resize(size);
    Diff diff = difference(before, outcome.canvas, outcome.touched);
    if (outcome.carries.size() > Stage::max_carries) outcome.carries.clear();
    Stage stage = make_stage(before, outcome.canvas, std::move(outcome.carries), outcome.touched);
    stage.kind = Stage::Kind::shapes;
    for (NewBox& box : outcome.removed) {
        Command& node = stage.inverse.emplace_back(make_command(Verb::node, {box.origin}));
        node.block = std::make_shared<const Canvas>(std::move(box.cells));
    }
    std::ranges::move(inverse_, std::back_inserter(stage.inverse));
    if (lacks_inverse_ || outcome.has_spliced || command_.hints.anchor) stage.inverse.clear();

    Edit edit = make_edit(std::move(diff), std::move(stage));
    if (size != canvas_.size()) {
        edit.diff.size = size;
        // Only what this edit needs, so that undoing another's growth can still shrink the rest.
        edit.rearrangement->at_least = {size.width > canvas_.size().width ? size.width : 1,
                                        size.height > canvas_.size().height ? size.height : 1};
    }
    return edit;
}

}  // namespace hanji
