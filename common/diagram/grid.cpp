#include "common/diagram/grid.hpp"

#include <algorithm>

#include "common/diagram/line_glyphs.hpp"

namespace hanji::diagram {
namespace {

/// Sets of four, in the order of Way.
constexpr std::u32string_view head_glyphs = U"▲►▼◄▲▶▼◀△▷▽◁↑→↓←^>v<^>V<∧>∨<";
constexpr int longest_phrase = 200;

constexpr Ways left_and_right = Ways::along(Way::left);
constexpr Ways up_and_down = Ways::along(Way::up);

Ways unicode_arms(char32_t code) {
    constexpr char32_t first = U'─';
    static const auto table = [] {
        std::array<Ways, 128> all;
        for (char32_t index = 0; index < all.size(); ++index) {
            const Arms arms = arms_of(Glyph(first + index)).value_or(Arms{});
            for (const Way way : all_ways) {
                if (arms[index_of(way)] != Weight::none) all[index] |= way;
            }
        }
        return all;
    }();
    return code - first < table.size() ? table[code - first] : Ways();
}

bool is_ascii_word(char32_t code) {
    return (code >= '0' && code <= '9') || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

/// A colon that follows a word, unless that word only touches a dashed line.
bool is_punctuation(const Grid& grid, Point colon) {
    const auto follows_word = [&](Point place) {
        const char32_t before = grid.glyph(place + Way::left);
        return std::u32string_view(U" -=|+<>").find(before) == std::u32string_view::npos &&
               unicode_arms(before).empty();
    };
    const auto is_dash = [&](Point place) {
        return grid.glyph(place) == ':' && !follows_word(place);
    };
    return follows_word(colon) && !is_dash(colon + Way::up) && !is_dash(colon + Way::down);
}

}  // namespace

Ways Grid::own_arms(Point place) const {
    switch (const char32_t code = glyph(place)) {
        case '-':
        case '=':
        case U'−': return left_and_right;
        case '|': return up_and_down;
        case ':': return is_punctuation(*this, place) ? Ways() : up_and_down;
        default: return code < 0x80 ? Ways() : unicode_arms(code);
    }
}

Ways Grid::possible_arms(Point place) const {
    switch (glyph(place)) {
        case '+': return Ways::all();
        case '.':
        case ',': return left_and_right | Way::down;
        case '\'':
        case '`': return left_and_right | Way::up;
        default: return own_arms(place);
    }
}

std::optional<Way> Grid::head(Point place) const {
    const char32_t code = glyph(place);
    if (code < '<' || (code >= U'─' && code <= U'╿')) return std::nullopt;
    const std::size_t index = head_glyphs.find(code);
    if (index == std::u32string_view::npos) return std::nullopt;
    if (is_ascii_word(code) &&
        (is_ascii_word(glyph(place + Way::left)) || is_ascii_word(glyph(place + Way::right))))
        return std::nullopt;
    return all_ways[index % all_ways.size()];
}

Ways Grid::reached_from(Point place) const {
    Ways ways;
    for (const Way way : all_ways) {
        const auto pointing = head(place + way);
        if (own_arms(place + way).has(back(way)) ||
            (pointing && axis_of(*pointing) == axis_of(way)))
            ways |= way;
    }
    return ways;
}

Ways Grid::arms(Point place) const {
    const Ways possible = possible_arms(place);
    if (possible == own_arms(place)) return possible;
    Ways found = reached_from(place) & possible;
    if (glyph(place) != '+') {
        const bool turns = !(found & left_and_right).empty() && !(found & up_and_down).empty();
        return turns ? found : Ways();
    }
    // Two corners may stand side by side, so one joins the other only if it would end otherwise.
    if (found.count() >= 2) return found;
    for (const Way way : all_ways) {
        if (glyph(place + way) == '+') found |= way;
    }
    return found;
}

bool Grid::runs_along(Point place, Way way) const {
    if (const auto pointing = head(place)) return axis_of(*pointing) == axis_of(way);
    return own_arms(place) == Ways::along(way);
}

bool Grid::continues(Point place, Way way) const {
    const auto pointing = head(place);
    if (pointing) return axis_of(*pointing) == axis_of(way);
    return glyph(place) == '+' || arms(place).has(back(way));
}

bool Grid::is_line(Point place) const {
    const char32_t code = glyph(place);
    if (const auto pointing = head(place)) {
        // Between two walls that are close, the head is all there is of a line.
        const auto is_stroke = [&](Way way) { return !possible_arms(place + way).empty(); };
        return (code >= 0x80 && is_stroke(*pointing)) || is_stroke(back(*pointing)) ||
               head(place + back(*pointing)) == back(*pointing);
    }
    const Ways ways = arms(place);
    if (ways.empty() || code >= 0x80 || code == '|') return !ways.empty();
    if (code == '+') {
        // Not beside another, as in C++.
        const auto is_joint = [&](Point at) {
            return glyph(at) == '+' && !reached_from(at).empty();
        };
        return is_joint(place) || is_joint(place + Way::up) || is_joint(place + Way::down);
    }
    if (!ways.is_straight()) return true;
    return std::ranges::any_of(all_ways, [&](Way way) {
        const Point next = place + way;
        return ways.has(way) && (continues(next, way) || own_arms(next).is_straight());
    });
}

Rect Grid::phrase_at(Point place) const {
    Rect phrase = Rect::at(place);
    for (const Way way : {Way::left, Way::right}) {
        for (Point end = place; phrase.width() < longest_phrase;) {
            end = end + way;
            if (is_blank(end)) end = end + way;
            if (!is_text(end)) break;
            phrase = phrase | Rect::at(end);
        }
    }
    return phrase;
}

std::string Grid::text_of(Rect row) const {
    std::string text;
    for_each_point(row & canvas_->bounds(), [&](Point place) {
        const Cell shown = canvas_->shown(place);
        if (!shown.is_right_half()) (is_blank(place) ? Glyph() : shown.glyph()).append_to(text);
    });
    return text;
}

char32_t head_like(char32_t like, Way way) {
    const std::size_t index = head_glyphs.find(like);
    const std::size_t set = index == std::u32string_view::npos ? 0 : index - index % 4;
    return head_glyphs[set + index_of(way)];
}

}  // namespace hanji::diagram
