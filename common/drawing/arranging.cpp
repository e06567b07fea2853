// The commands that move boxes.

#include <algorithm>

#include "common/drawing/diagram_edit.hpp"
#include "common/drawing/tools.hpp"

namespace hanji::tools {
namespace {

using diagram::Placement;

void move_box(DiagramEdit& edit, Rect box, Point by) {
    if (by == Point{}) return;
    edit.plan.placements.push_back({box, box + by});
    edit.undo_by(make_command(Verb::nudge, {-by}).on(BoxName::of(box + by)));
}

/// Small boxes that hang on a wall, such as ports or tabs, are a part of their box.
Placement with_attachments(const diagram::Boxes& boxes, Rect box) {
    Rect whole = box;
    diagram::for_each_wall_cell(box, [&](Point place) {
        for (const Rect other : boxes.with_wall_at(place)) {
            const Rect shared = other & box;
            const bool is_between_corners =
                box.grown(-1, 0).contains(shared) || box.grown(0, -1).contains(shared);
            if (is_between_corners && 2 * other.area() < box.area()) whole = whole | other;
        }
    });
    if (whole == box || boxes.cut_by(whole)) return {box};
    return {.from = whole, .is_area = true};
}

Point to_edge(Rect box, Rect all, Edge edge) {
    switch (edge) {
        case Edge::left: return {all.left - box.left, 0};
        case Edge::centre: return {all.centre().x - box.centre().x, 0};
        case Edge::right: return {all.right - box.right, 0};
        case Edge::top: return {0, all.top - box.top};
        case Edge::middle: return {0, all.centre().y - box.centre().y};
        case Edge::bottom: return {0, all.bottom - box.bottom};
    }
    return {};
}

}  // namespace

Result<Edit> nudge(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(edit.plan.placements, edit.placements());
    Command back = make_command(Verb::nudge, {-command.point()});
    for (Placement& placement : edit.plan.placements) {
        if (!placement.is_area) placement = with_attachments(edit.boxes, placement.from);
        placement.to = placement.from + command.point();
        back.boxes.push_back(placement.is_area ? BoxName::within(placement.to)
                                               : BoxName::of(placement.to));
    }
    edit.plan.splices =
        command.choice<bool>(2) && back.boxes.size() == 1 && !edit.plan.placements[0].is_area;
    edit.undo_by(std::move(back));
    return edit.finish();
}

Result<Edit> align(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(const std::vector<Rect> named, edit.each_box());
    if (named.size() < 2) return fail("it takes two boxes or more to align them");
    Rect all;
    for (const Rect box : named) all = all | box;
    for (const Rect box : named) move_box(edit, box, to_edge(box, all, command.choice<Edge>(0)));
    return edit.finish();
}

Result<Edit> spread(const Canvas& canvas, const Command& command) {
    DiagramEdit edit(canvas, command);
    HANJI_ASSIGN(std::vector<Rect> named, edit.each_box());
    if (named.size() < 3) return fail("it takes three boxes or more to space them evenly");
    const bool is_across = command.choice<Axis>(0) == Axis::across;
    const auto start = [&](Rect box) { return is_across ? box.left : box.top; };
    const auto length = [&](Rect box) { return is_across ? box.width() : box.height(); };
    std::ranges::stable_sort(named, {}, start);

    // The first and the last stay.
    int free = start(named.back()) + length(named.back()) - start(named.front());
    for (const Rect box : named) free -= length(box);
    const int gaps = static_cast<int>(named.size()) - 1;
    int filled = start(named.front());
    for (int index = 0; index < gaps; ++index) {
        const Rect box = named[index];
        const int by = filled + free * index / gaps - start(box);
        move_box(edit, box, is_across ? Point{by, 0} : Point{0, by});
        filled += length(box);
    }
    return edit.finish();
}

}  // namespace hanji::tools
