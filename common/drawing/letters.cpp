#include "common/drawing/painter.hpp"
#include "common/drawing/tools.hpp"
#include "common/text/unicode.hpp"

namespace hanji::tools {

Result<Diff> shift_ascii(const Canvas& canvas, const Command& command) {
    HANJI_TRY(clip(canvas, Rect::at(command.point())));
    const Cell cell = canvas.shown(command.point());
    const bool up = command.verb == Verb::inc;
    const char32_t from = cell.glyph().first();
    const char32_t to = up ? from + 1 : from - 1;
    if (!cell.glyph().is_one_code_point() || std::min(from, to) < ' ' || std::max(from, to) > '~') {
        return fail("no printable ASCII character comes {} {}", up ? "after" : "before",
                    quoted_excerpt(cell.glyph().text()));
    }
    Diff diff;
    diff.put(command.point(), Cell(Glyph(to), cell.style()));
    return diff;
}

Result<Diff> change_case(const Canvas& canvas, const Command& command) {
    Point place = command.point();
    HANJI_TRY(clip(canvas, Rect::at(place)));
    const Cell cell = canvas.shown(place);
    if (cell.is_right_half()) --place.x;

    const char32_t from = cell.glyph().first();
    const char32_t to = command.verb == Verb::upper ? to_upper(from) : to_lower(from);
    Diff diff;
    if (to != from && grapheme_width(to_utf8(to)) == cell.glyph().width()) {
        diff.put(place, Cell(cell.glyph().with_first(to), cell.style()));
    }
    return diff;
}

}  // namespace hanji::tools
