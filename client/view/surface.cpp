#include "client/view/surface.hpp"

#include "common/text/unicode.hpp"

namespace hanji {

std::string Surface::row_text(int y) const {
    std::string text;
    for (int x = 0; x < size_.width; ++x) {
        if (!at({x, y}).is_right_half()) at({x, y}).glyph().append_to(text);
    }
    return text;
}

void Surface::break_wide_glyph(Point place) {
    const Cell& cell = at(place);
    if (!cell.glyph().is_wide()) return;
    const int left = cell.is_left_half() ? place.x : place.x - 1;
    const Cell space(Glyph(), cell.style());
    cells_[index_of({left, place.y})] = cells_[index_of({left + 1, place.y})] = space;
}

void Surface::put_among_wide(Point place, const Cell& cell) {
    break_wide_glyph(place);
    const Point next{place.x + 1, place.y};
    if (cell.is_left_half() && bounds().contains(next)) {
        break_wide_glyph(next);
        cells_[index_of(next)] = cell.right_half();
        cells_[index_of(place)] = cell;
    } else {
        cells_[index_of(place)] = cell.glyph().is_wide() ? Cell(Glyph(), cell.style()) : cell;
    }
}

void Surface::fill(Rect area, const Cell& cell) {
    for_each_point(area & bounds(), [&](Point place) { put(place, cell); });
}

void Surface::restyle(Point place, const Style& style) {
    if (!bounds().contains(place)) return;
    if (at(place).is_right_half()) --place.x;
    put(place, at(place).restyled(style));
}

int Surface::write(Point place, std::string_view text, const Style& style, int limit) {
    limit = std::min(limit, size_.width);
    const bool cut = place.x + text_width(text) > limit;
    while (!text.empty()) {
        const auto glyph = Glyph::parse(take_grapheme(text));
        if (!glyph) continue;
        if (place.x + glyph->width() > limit - (cut ? 1 : 0)) break;
        put(place, Cell(*glyph, style));
        place.x += glyph->width();
    }
    if (cut && place.x < limit) put({place.x++, place.y}, Cell(Glyph(U'…'), style));
    return place.x;
}

}  // namespace hanji
