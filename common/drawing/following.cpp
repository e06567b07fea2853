#include "common/drawing/following.hpp"

#include <ranges>

#include "common/drawing/brushwork.hpp"
#include "common/drawing/table.hpp"

namespace hanji {
namespace {

/// Where the cells that a command names begin among its numbers.
boost::container::static_vector<std::size_t, 4> points_in(const Command& command) {
    boost::container::static_vector<std::size_t, 4> starts;
    std::size_t index = 0;
    for (const Parameter& parameter : find_command(command.verb)->parameters) {
        if (parameter.kind == Parameter::Kind::coordinate && parameter.name.starts_with('X') &&
            index + 1 < command.numbers.size())
            starts.push_back(index);
        if (parameter.is_number()) ++index;
    }
    return starts;
}

void follow(BoxName& box, const Stage& stage) {
    if (box.by == BoxName::By::label) return;
    if (box.by == BoxName::By::area) {
        box = BoxName::within(followed(Rect::spanning(box.place, box.last), stage));
        return;
    }
    const Point moved = followed(box.place, stage) - box.place;
    box.place = box.place + moved;
    if (box.last != Point{}) box.last = box.last + moved;
}

}  // namespace

Point followed(Point place, const Stage& stage) {
    if (stage.changes_line()) {
        const int coordinate = stage.line() == Line::row ? place.y : place.x;
        const bool is_after =
            stage.inserts() ? coordinate >= stage.index : coordinate > stage.index;
        return is_after ? place + stage.growth() : place;
    }
    for (const Carry& carry : std::views::reverse(stage.carries)) {
        if (carry.from.contains(place)) return carry.image(place);
    }
    return place;
}

Rect followed(Rect area, const Stage& stage) {
    if (area.empty()) return area;
    const Rect moved = Rect::spanning(followed(area.origin(), stage), followed(area.last(), stage));
    return stage.changes_line() || moved.size() == area.size() ? moved : area;
}

void follow(Command& command, const Stage& stage) {
    if (find_command(command.verb) == nullptr) return;
    for (BoxName& box : command.boxes) follow(box, stage);
    auto& numbers = command.numbers;
    if ((command.verb == Verb::insert || command.verb == Verb::remove) && numbers.size() == 2) {
        if (!stage.changes_line() || stage.line() != command.choice<Line>(0)) return;
        const Point line = followed(Point{numbers[1], numbers[1]}, stage);
        numbers[1] = stage.line() == Line::row ? line.y : line.x;
        return;
    }
    const auto starts = points_in(command);
    if (starts.empty()) return;
    const int rows_per_cell = counts_pixels(command.verb) ? 2 : 1;
    const auto shift_at = [&](std::size_t start) {
        const Point place{numbers[start], numbers[start + 1] / rows_per_cell};
        return followed(place, stage) - place;
    };
    Point shift = shift_at(starts.front());
    if (const auto anchor = command.hints.anchor) {
        command.hints.anchor = followed(*anchor, stage);
        if (shift == Point{}) shift = *command.hints.anchor - *anchor;
    } else if (!stage.changes_line() && starts.size() > 1 && shift_at(starts[1]) != shift) {
        // A shape that lies only partly on what has moved stays where it was.
        return;
    }
    for (const std::size_t start : starts) {
        // A block that is dropped keeps its distance from where it was taken.
        const Point by = stage.changes_line() && !command.hints.anchor ? shift_at(start) : shift;
        numbers[start] += by.x;
        numbers[start + 1] += by.y * rows_per_cell;
    }
    if (Size& size = command.hints.grow_to; size != Size{})
        size = Size{size.width + shift.x, size.height + shift.y} | Size{1, 1};
}

}  // namespace hanji
