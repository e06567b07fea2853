#include "common/drawing/tools.hpp"

namespace hanji::tools {

Result<Diff> new_canvas(const Canvas& canvas, const Command& command) {
    HANJI_ASSIGN(const Size size, canvas_size(command.numbers[0], command.numbers[1]));
    const Cell blank =
        command.verb == Verb::new_letter_canvas ? Cell(Glyph(letter_canvas_blank)) : Cell();
    Diff diff{.blank = blank, .size = size, .fills = {{Rect::of(size), blank}}};
    // What is cut off must not show again when somebody grows the canvas.
    for_each_part_beyond(canvas.size(), size,
                         [&](Rect cut) { diff.fills.push_back({cut, blank}); });
    return diff;
}

}  // namespace hanji::tools
