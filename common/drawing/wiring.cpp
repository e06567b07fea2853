#include "common/drawing/wiring.hpp"

#include <algorithm>

#include "common/canvas/find.hpp"

namespace hanji {
namespace {

constexpr std::array<Point, 4> neighbours = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
constexpr std::size_t up = 0;
constexpr std::size_t right = 1;
constexpr std::size_t down = 2;
constexpr std::size_t left = 3;

std::size_t opposite(std::size_t arm) {
    return (arm + 2) % neighbours.size();
}

int count_of(const Arms& arms) {
    return static_cast<int>(arms.size()) - static_cast<int>(std::ranges::count(arms, Weight::none));
}

bool has_axis(const Arms& arms, std::size_t arm) {
    return arms[arm] != Weight::none || arms[opposite(arm)] != Weight::none;
}

/// Whether the neighbour in the way of `arm` could carry an ASCII line on.
bool continues_ascii(const Canvas& canvas, Point place, std::size_t arm) {
    const Point next = place + neighbours[arm];
    if (!canvas.bounds().contains(next)) return false;
    const Glyph& glyph = canvas.at(next).glyph();
    return glyph.is('+') || glyph.is(arm == up || arm == down ? '|' : '-') ||
           glyph.is(U"^>v<"[arm]);
}

}  // namespace

Arms arms_on(const Canvas& canvas, Point place) {
    if (!canvas.bounds().contains(place)) return {};
    const Glyph& glyph = canvas.at(place).glyph();
    if (const auto arms = arms_of(glyph)) return *arms;
    Arms arms{};
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        const bool straight = glyph.is(arm == up || arm == down ? '|' : '-');
        if ((straight || glyph.is('+')) && continues_ascii(canvas, place, arm)) {
            arms[arm] = Weight::single;
            if (straight) arms[opposite(arm)] = Weight::single;
        }
    }
    return arms;
}

void Wiring::connect(Point from, Point to) {
    const Rect whole = Rect::spanning(from, to);
    const bool across = from.y == to.y;
    for_each_point(whole & canvas_.bounds(), [&](Point place) {
        Arms& arms = laid_[place];
        if (place != whole.origin()) arms[across ? left : up] = weight_of(style_);
        if (place != whole.last()) arms[across ? right : down] = weight_of(style_);
    });
}

// A line's last cell is drawn from edge to edge, though the line ends at its centre. Drop the extra
// arm, so that a line which starts there makes a corner and not a T.
Arms Wiring::without_loose_end(Point place, Arms existing) const {
    for (std::size_t arm = 0; arm < neighbours.size() && count_of(existing) == 2; ++arm) {
        const Point beyond = place + neighbours[arm];
        const bool straight =
            existing[arm] != Weight::none && existing[opposite(arm)] != Weight::none;
        const bool loose =
            canvas_.bounds().contains(beyond) && !is_content(canvas_.at(beyond), canvas_);
        if (straight && loose && arms_on(canvas_, place - neighbours[arm])[arm] != Weight::none)
            existing[arm] = Weight::none;
    }
    return existing;
}

char32_t Wiring::glyph_at(Point place, const Arms& laid) const {
    Arms arms = arms_on(canvas_, place);
    if (count_of(laid) == 1) arms = without_loose_end(place, arms);
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (laid[arm] != Weight::none) arms[arm] = laid[arm];
    }
    const bool upright = has_axis(arms, up);
    if (style_ == LineStyle::ascii)
        return upright && has_axis(arms, left) ? '+' : upright ? '|' : '-';
    if (count_of(arms) <= 1) {
        arms[upright ? up : left] = arms[upright ? down : right] = weight_of(style_);
    }
    const char32_t glyph = glyph_with(arms, laid);
    return style_ == LineStyle::round ? rounded(glyph) : glyph;
}

void Wiring::paint(Painter& painter, const Style& pen) const {
    for (const auto& [place, arms] : laid_)
        painter.put(place, Cell(Glyph(glyph_at(place, arms)), pen));
}

}  // namespace hanji
