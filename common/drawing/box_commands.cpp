// The commands that add, change and remove boxes.

#include <algorithm>

#include "common/diagram/growth.hpp"
#include "common/drawing/diagram_edit.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

using namespace diagram;

/// The walls, and a blank beside each.
constexpr Size margins{4, 2};
/// The corners, a piece of wall and a blank at each end.
constexpr int title_margins = 6;

Size size_around(const std::vector<Canvas>& rows) {
    const Size words = size_of(rows) | Size{1, 1};
    return {words.width + margins.width, words.height + margins.height};
}

Result<> check_box_size(std::int64_t width, std::int64_t height) {
    if (width < 3 || height < 3) return fail("a box has at least 3 columns and 3 rows");
    if (width > max_box_side || height > max_box_side)
        return fail("a box has at most {} columns and rows", max_box_side);
    return {};
}

Command reshape_to(Rect box, Rect old) {
    const Point by = old.origin() - box.origin();
    return make_command(Verb::reshape)
        .with(old.width())
        .with(old.height())
        .with(by.x)
        .with(by.y)
        .on(BoxName::of(box));
}

/// The box with that many more columns and rows at the end of the compartment.
Result<Placement> grown(Rect box, Rect compartment, Point by) {
    HANJI_TRY(check_box_size(std::int64_t{box.width()} + by.x, std::int64_t{box.height()} + by.y));
    return Placement{.from = box,
                     .to = {box.left, box.top, box.right + by.x, box.bottom + by.y},
                     .cut = compartment.last() + Point{1, 1}};
}

/// The cell of a table that a label is meant for.
Compartment named_compartment(const Grid& grid, Rect box, const BoxName& name) {
    if (name.by == BoxName::By::label) {
        for (Compartment& compartment : compartments_of(grid, box)) {
            const auto is_it = [&](Rect line) {
                return has_same_words(grid.text_of(line), name.label.value_or(""));
            };
            if (std::ranges::any_of(compartment.lines, is_it)) return std::move(compartment);
        }
    }
    return compartment_at(grid, box, name.by == BoxName::By::cell ? name.place : box.origin());
}

Result<> check_title(const std::vector<Canvas>& rows) {
    if (rows.size() > 1) return fail("a frame's title has one line");
    return {};
}

Result<Edit> enclose_with(const Canvas& canvas, const Command& command, Size margin) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(std::vector<Placement> named, edit.placements());
    HANJI_ASSIGN(const auto rows, edit.label_rows());
    HANJI_TRY(check_title(rows));
    Rect frame;
    HANJI_ASSIGN(const std::vector<Rect> held, edit.each_box());
    for (const Rect box : held) frame = frame | box.grown(margin.width, margin.height);
    frame.right = std::max(frame.right, frame.left + size_of(rows).width + title_margins);
    HANJI_TRY(check_box_size(frame.width(), frame.height()));

    // At the canvas's left or top edge, the boxes move right or down to make room for the wall.
    const Point by{std::max(0, -frame.left), std::max(0, -frame.top)};
    for (Placement& placement : named) placement.to = placement.from + by;
    if (by != Point{}) edit.plan.placements = std::move(named);
    const Ink ink{ink_of_box(edit.boxes.grid(), held.front()).style, false, command.pen};
    edit.plan.added.push_back({frame.origin() + by,
                               draw_box(frame.size(), ink, rows, canvas.blank(), /*is_frame=*/true),
                               /*is_hollow=*/true});
    return edit.finish();
}

}  // namespace

Result<Edit> node(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const auto rows, edit.label_rows());
    const LineStyle style = command.numbers.size() > 2
                                ? command.choice<LineStyle>(2)
                                : style_near(edit.boxes, canvas.bounds().nearest(command.point()))
                                      .value_or(LineStyle::single);
    NewBox box{command.point(), command.block
                                    ? *command.block
                                    : draw_box(size_around(rows), {style, false, command.pen}, rows,
                                               canvas.blank())};
    const Boxes own{Grid(box.cells)};
    box.is_area = own.with_corner({}) != box.cells.bounds();
    if (!box.is_area) edit.undo_adding(box.area(), label_of(own, box.cells.bounds()));
    edit.plan.added.push_back(std::move(box));
    return edit.finish();
}

Result<Edit> label(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Rect box, edit.box());
    HANJI_ASSIGN(auto rows, edit.label_rows());
    const Grid& grid = edit.boxes.grid();
    const bool is_frame = edit.boxes.is_frame(box);
    const Rect inside = box.grown(-1, -1);
    const Compartment old =
        is_frame ? Compartment{inside} : named_compartment(grid, box, command.boxes[0]);
    Size needed{size_of(rows).width + 2, size_of(rows).height};
    if (is_frame) {
        HANJI_TRY(check_title(rows));
        needed = {size_of(rows).width + title_margins - 2, 0};
    }
    const Size size = needed | old.area.size();
    HANJI_ASSIGN(
        Placement placement,
        grown(box, old.area, {size.width - old.area.width(), size.height - old.area.height()}));
    placement.is_hollow = is_frame;
    placement.labelled = old.area.origin();
    placement.label = std::move(rows);
    if (old.area == inside && (is_frame || title_of(grid, box).empty())) {
        edit.undo_by(make_command(Verb::label, {}, label_of(edit.boxes, box), command.pen)
                         .on({BoxName::By::corner, box.origin(), {}, command.text}));
        if (placement.to != box) edit.undo_by(reshape_to(placement.to, box));
    }
    edit.plan.placements = with_room_made(edit.boxes, std::move(placement));
    return edit.finish();
}

Result<Edit> stretch(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    const Point place = command.point();
    const auto box = edit.boxes.at(place);
    if (!box) return fail("there is no box at {},{}", place.x + 1, place.y + 1);
    if (command.point(2).x < 0 || command.point(2).y < 0)
        return fail("stretch only adds columns and rows; reshape takes them away");
    const bool is_frame = edit.boxes.is_frame(*box);
    const Rect compartment =
        is_frame ? box->grown(-1, -1) : compartment_at(edit.boxes.grid(), *box, place).area;
    HANJI_ASSIGN(Placement placement, grown(*box, compartment, command.point(2)));
    placement.is_hollow = is_frame;
    if (compartment == box->grown(-1, -1)) edit.undo_by(reshape_to(placement.to, *box));
    edit.plan.placements = with_room_made(edit.boxes, std::move(placement));
    return edit.finish();
}

Result<Edit> reshape(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Rect box, edit.box());
    HANJI_TRY(check_box_size(command.numbers[0], command.numbers[1]));
    const Point by = command.numbers.size() > 2 ? command.point(2) : Point{};
    const Rect to = Rect::at(box.origin() + by, {command.numbers[0], command.numbers[1]});
    edit.plan.placements.push_back({.from = box, .to = to, .is_hollow = edit.boxes.is_frame(box)});
    edit.undo_by(reshape_to(to, box));
    return edit.finish();
}

Result<Edit> restyle(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const std::vector<Rect> named, edit.each_box());
    for (const Rect box : named) {
        edit.plan.placements.push_back(
            {.from = box, .to = box, .style = command.choice<LineStyle>(0)});
        edit.undo_by(make_command(Verb::restyle)
                         .with(ink_of_box(edit.boxes.grid(), box).style)
                         .on(BoxName::of(box)));
    }
    return edit.finish();
}

Result<Edit> branch(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const Rect box, edit.box());
    HANJI_ASSIGN(const auto rows, edit.label_rows());
    const auto place = place_of_branch(edit.boxes, box, command.choice<Way>(0), size_around(rows));
    if (!place)
        return fail("there is no room on that side of the box at {},{}", box.left + 1, box.top + 1);

    Ink ink = ink_of_box(edit.boxes.grid(), box);
    ink.pen = command.pen;
    ink.is_dashed = false;
    edit.plan.added.push_back(
        {place->origin(), draw_box(place->size(), ink, rows, canvas.blank())});
    edit.plan.links.push_back(edit.new_link(box, *place, Heads::one, false));
    edit.undo_connecting(box, *place, "");
    edit.undo_adding(*place, command.text);
    return edit.finish();
}

Result<Edit> enclose(const Canvas& canvas, const Command& command) {
    // If neighbours are in the way, try again with narrower margins.
    Result<Edit> edit = enclose_with(canvas, command, {3, 2});
    for (const Size margin : {Size{2, 2}, Size{3, 1}, Size{2, 1}}) {
        if (!edit) edit = enclose_with(canvas, command, margin);
    }
    return edit;
}

Result<Edit> duplicate(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    // Remove the boxes from a scratch copy, to get their cells without their connectors' junctions.
    Plan removal;
    HANJI_ASSIGN(removal.placements, edit.placements());
    for (Placement& placement : removal.placements) placement.to = {};
    HANJI_ASSIGN(Outcome removed,
                 carry_out(edit.boxes, removal, {max_canvas_side, max_canvas_side}));
    for (NewBox& copy : removed.removed) {
        const Rect original = copy.area();
        copy.origin = copy.origin + command.point();
        if (!copy.is_area) edit.undo_adding(copy.area(), label_of(edit.boxes, original));
        edit.plan.added.push_back(std::move(copy));
    }
    return edit.finish();
}

Result<Edit> remove_box(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(edit.plan.placements, edit.placements());
    std::vector<Rect> gone;
    for (Placement& placement : edit.plan.placements) {
        placement.to = {};
        const Rect box = placement.from;
        std::ranges::copy(edit.boxes.within(box), std::back_inserter(gone));
        if (command.choice<bool>(0) &&
            (edit.boxes.is_frame(box) || !connectors_into(edit.boxes, box).empty()))
            return fail("the box at {},{} is connected, or holds others", box.left + 1,
                        box.top + 1);
    }
    for (const Connection& connection : connections_of(edit.boxes, gone)) {
        const auto has_both = [&](const Placement& it) {
            return it.from.contains(connection.from) && it.from.contains(connection.to) &&
                   !connection.from.empty() && !connection.to.empty();
        };
        if (std::ranges::none_of(edit.plan.placements, has_both)) edit.undo_cutting(connection);
    }
    return edit.finish();
}

}  // namespace hanji::tools
