// The commands that change the canvas's size.

#include "common/drawing/replace.hpp"
#include "common/drawing/tools.hpp"

namespace hanji {
namespace {

/// What is cut off must not show again when somebody grows the canvas.
Diff blanking_the_cut(const Canvas& canvas, Diff diff) {
    for_each_part_beyond(canvas.size(), diff.size.value_or(canvas.size()), [&](Rect cut) {
        diff.fills.push_back({cut, diff.blank.value_or(canvas.blank())});
    });
    return diff;
}

}  // namespace

Diff replace_canvas(const Canvas& canvas, const Canvas& wanted) {
    return blanking_the_cut(canvas, difference(canvas, wanted));
}

namespace tools {

Result<Diff> new_canvas(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Size size, canvas_size(command.numbers[0], command.numbers[1]));
    const Cell blank =
        command.verb == Verb::new_letter_canvas ? Cell(Glyph(letter_canvas_blank)) : Cell();
    return blanking_the_cut(canvas,
                            {.blank = blank, .size = size, .fills = {{Rect::of(size), blank}}});
}

Result<Diff> resize(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Size size, canvas_size(command.numbers[0], command.numbers[1]));
    return blanking_the_cut(canvas, {.size = size});
}

Result<Diff> insert_or_delete(const Canvas& canvas, const Command& command) {
    const bool is_row = command.choice<Line>(0) == Line::row;
    const bool inserts = command.verb == Verb::insert;
    const int index = command.numbers[1];
    const auto [width, height] = canvas.size();
    const int count = is_row ? height : width;
    if (index < 0 || index > (inserts ? count : count - 1)) {
        return fail("there is no {} {}; the canvas has {}", is_row ? "row" : "column", index + 1,
                    count);
    }
    const Point one = is_row ? Point{0, 1} : Point{1, 0};
    const Point growth = inserts ? one : -one;
    HANJI_ASSIGN(const Size size, canvas_size(width + growth.x, height + growth.y));

    const Point start{one.x * index, one.y * index};
    const Point rest = inserts ? start : start + one;
    Canvas result(size, canvas.blank());
    result.copy(canvas, Rect::of(is_row ? Size{width, index} : Size{index, height}), {});
    result.copy(canvas, {rest.x, rest.y, width, height}, rest + growth);
    return replace_canvas(canvas, result);
}

}  // namespace tools
}  // namespace hanji
