#include "common/canvas/find.hpp"

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// Calls `visit(Rect)` with the bounds of what each tile has within `area`, until it returns true.
template <class Visit>
bool any_content(const Canvas& canvas, Rect area, Visit visit) {
    area = area & canvas.bounds();
    return any_point(tiles_of(area), [&](Point which) {
        const Tile& tile = canvas.tile(which);
        if (tile.is_all(canvas.blank())) return false;
        TileMask marks = TileMask::of(within_tile(area, which)) - tile.equal_to(canvas.blank());
        if (canvas.blank().is_empty()) marks -= tile.equal_to(Cell());
        return !marks.empty() && visit(marks.bounds() + tile_origin(which));
    });
}

std::string comparable(const std::string& grapheme, LetterCase letter_case) {
    if (grapheme.size() == 1)
        return letter_case == LetterCase::any ? ascii_lower(grapheme) : grapheme;
    return letter_case == LetterCase::any ? folded(grapheme) : composed(grapheme);
}

/// Empty unless the glyphs from `start` on are the wanted ones.
Rect match_at(const Canvas& canvas, Point start, const std::vector<std::string>& wanted,
              LetterCase letter_case) {
    // Nearly every cell fails here, before any text is made of it.
    constexpr char32_t case_bit = 0x20;
    const char32_t first = canvas.at(start).glyph().first();
    const char32_t sought = static_cast<unsigned char>(wanted.front().front());
    if (first < 0x80 && sought < 0x80 && (first | case_bit) != (sought | case_bit)) return {};

    Point place = start;
    for (const std::string& grapheme : wanted) {
        if (!canvas.bounds().contains(place)) return {};
        const Cell cell = canvas.shown(place);
        if (cell.is_right_half() || comparable(cell.glyph().text(), letter_case) != grapheme)
            return {};
        place.x += cell.glyph().width();
    }
    return {start.x, start.y, place.x, start.y + 1};
}

}  // namespace

Rect content_bounds(const Canvas& canvas, Rect area) {
    Rect bounds;
    any_content(canvas, area, [&](Rect part) {
        bounds = bounds | part;
        return false;
    });
    return bounds;
}

bool has_content(const Canvas& canvas, Rect area) {
    return any_content(canvas, area, [](Rect) { return true; });
}

std::vector<Rect> find_words(const Canvas& canvas, std::string_view words, LetterCase letter_case) {
    std::vector<std::string> wanted;
    while (!words.empty())
        wanted.push_back(comparable(std::string(take_grapheme(words)), letter_case));
    std::vector<Rect> matches;
    const int width = canvas.size().width;
    for (int top = 0; top < canvas.size().height && !wanted.empty(); top += tile_side) {
        const Rect content = content_bounds(canvas, {0, top, width, top + tile_side});
        if (content.empty()) continue;
        // The words may begin or end with blanks.
        const Rect band = content.grown(static_cast<int>(wanted.size()), 0) & canvas.bounds();
        for (int y = band.top; y < band.bottom; ++y) {
            for (int x = band.left; x < band.right; ++x) {
                const Rect match = match_at(canvas, {x, y}, wanted, letter_case);
                if (match.empty()) continue;
                matches.push_back(match);
                x = match.right - 1;
            }
        }
    }
    return matches;
}

}  // namespace hanji
