#include "common/canvas/text_layout.hpp"

#include "common/text/unicode.hpp"

namespace hanji {

Result<Size> lay_out(std::string_view text, const std::function<void(Point, const Glyph&)>& visit) {
    Point place;
    Size size;
    const auto emit = [&](const Glyph& glyph) {
        visit(place, glyph);
        place.x += glyph.width();
        size = {std::max(size.width, place.x), place.y + 1};
    };
    while (!text.empty()) {
        if (text.front() == '\n' || text.front() == '\r') {
            text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
            place = {0, place.y + 1};
            continue;
        }
        const std::string_view grapheme = take_grapheme(text);
        if (grapheme == "\t") {
            for (int gap = tab_stop - place.x % tab_stop; gap > 0; --gap) emit(Glyph());
        } else if (grapheme_width(grapheme) > 0 || !is_printable(grapheme)) {
            HANJI_ASSIGN(const Glyph glyph, Glyph::parse(grapheme));
            emit(glyph);
        }
    }
    return size;
}

}  // namespace hanji
