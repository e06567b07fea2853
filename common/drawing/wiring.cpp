#include "common/drawing/wiring.hpp"

#include <algorithm>

#include "common/canvas/find.hpp"

namespace hanji {
namespace {

using diagram::all_ways;
using diagram::Way;

int count_of(const Arms& arms) {
    return static_cast<int>(arms.size()) - static_cast<int>(std::ranges::count(arms, Weight::none));
}

bool has_arm(const Arms& arms, Way way) {
    return arms[index_of(way)] != Weight::none;
}

bool is_ascii_line(const Glyph& glyph, Way way) {
    return glyph.is(axis_of(way) == Axis::down ? '|' : '-');
}

/// Whether the neighbour in that way could carry an ASCII line on.
bool continues_ascii(const Canvas& canvas, Point place, Way way) {
    const Point next = place + way;
    if (!canvas.bounds().contains(next)) return false;
    const Glyph& glyph = canvas.at(next).glyph();
    return glyph.is('+') || is_ascii_line(glyph, way) || glyph.is(U"^>v<"[index_of(way)]);
}

}  // namespace

bool has_axis(const Arms& arms, Way way) {
    return has_arm(arms, way) || has_arm(arms, back(way));
}

Arms arms_on(const Canvas& canvas, Point place) {
    if (!canvas.bounds().contains(place)) return {};
    const Glyph& glyph = canvas.at(place).glyph();
    if (const auto arms = arms_of(glyph)) return *arms;
    Arms arms{};
    for (const Way way : all_ways) {
        const bool straight = is_ascii_line(glyph, way);
        if ((straight || glyph.is('+')) && continues_ascii(canvas, place, way)) {
            arms[index_of(way)] = Weight::single;
            if (straight) arms[index_of(back(way))] = Weight::single;
        }
    }
    return arms;
}

void Wiring::connect(Point from, Point to) {
    const Rect whole = Rect::spanning(from, to);
    const Way onward = from.y == to.y ? Way::right : Way::down;
    for_each_point(whole & canvas_.bounds(), [&](Point place) {
        Arms& arms = laid_[place];
        if (place != whole.origin()) arms[index_of(back(onward))] = weight_of(style_);
        if (place != whole.last()) arms[index_of(onward)] = weight_of(style_);
    });
}

// A line's last cell is drawn from edge to edge, though the line ends at its centre. Drop the extra
// arm, so that a line which starts there makes a corner and not a T.
Arms Wiring::without_loose_end(Point place, Arms existing) const {
    for (const Way way : all_ways) {
        if (count_of(existing) != 2) break;
        const Point beyond = place + way;
        const bool straight = has_arm(existing, way) && has_arm(existing, back(way));
        const bool loose =
            canvas_.bounds().contains(beyond) && !is_content(canvas_.at(beyond), canvas_);
        if (straight && loose && has_arm(arms_on(canvas_, place + back(way)), way))
            existing[index_of(way)] = Weight::none;
    }
    return existing;
}

char32_t Wiring::glyph_at(Point place, const Arms& laid) const {
    Arms arms = arms_on(canvas_, place);
    if (count_of(laid) == 1) arms = without_loose_end(place, arms);
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (laid[arm] != Weight::none) arms[arm] = laid[arm];
    }
    const bool upright = has_axis(arms, Way::up);
    if (style_ == LineStyle::ascii)
        return upright && has_axis(arms, Way::left) ? '+' : upright ? '|' : '-';
    if (count_of(arms) <= 1) {
        const Way way = upright ? Way::up : Way::left;
        arms[index_of(way)] = arms[index_of(back(way))] = weight_of(style_);
    }
    const char32_t glyph = glyph_with(arms, laid);
    return style_ == LineStyle::round ? rounded(glyph) : glyph;
}

void Wiring::paint(Painter& painter, const Style& pen) const {
    for (const auto& [place, arms] : laid_)
        painter.put(place, Cell(Glyph(glyph_at(place, arms)), pen));
}

}  // namespace hanji
