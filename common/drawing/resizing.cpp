// The commands that change the canvas's size.

#include "common/drawing/line_change.hpp"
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

Result<Edit> insert_or_delete(const Canvas& canvas, const Command& command) {
    const Line line = command.choice<Line>(0);
    const bool inserts = command.verb == Verb::insert;
    const int index = command.numbers[1];
    const int count = line == Line::row ? canvas.size().height : canvas.size().width;
    if (index < 0 || index > (inserts ? count : count - 1)) {
        return fail("there is no {} {}; the canvas has {}", line == Line::row ? "row" : "column",
                    index + 1, count);
    }
    HANJI_ASSIGN(LineChange change, change_line(canvas, Stage::kind_of(line, inserts), index));
    auto closing = inserts ? close_gaps(canvas, change, [](Point) { return true; }) : std::nullopt;
    Edit edit = make_edit(replace_canvas(canvas, change.canvas), std::move(change.stage));
    if (closing) edit.rearrangement->stages.push_back(*std::move(closing));
    return edit;
}

}  // namespace tools
}  // namespace hanji
