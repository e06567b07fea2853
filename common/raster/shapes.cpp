#include "common/raster/shapes.hpp"

#include <cmath>
#include <numbers>

#include "common/diagram/line_glyphs.hpp"

namespace hanji {
namespace {

constexpr Rect whole = Rect::of(cell_pixels);
constexpr int cell_width = cell_pixels.width;
constexpr int cell_height = cell_pixels.height;
/// The pixel in which thin lines cross, and its centre.
constexpr Point middle{3, 7};
constexpr Vertex centre{middle.x + 0.5, middle.y + 0.5};

/// The pixels of a cell, on which lines are laid and cut out.
class Grid {
public:
    void set(Rect area, bool inked) {
        for_each_point(area & whole, [&](Point place) { rows_[place.y][place.x] = inked; });
    }

    std::vector<Rect> boxes() const {
        std::vector<Rect> found;
        for (int top = 0, bottom = 0; top < cell_height; top = bottom) {
            while (bottom < cell_height && rows_[bottom] == rows_[top]) ++bottom;
            for (int left = 0, right = 0; left < cell_width; left = right) {
                while (right < cell_width && rows_[top][right] == rows_[top][left]) ++right;
                if (rows_[top][left]) found.push_back({left, top, right, bottom});
            }
        }
        return found;
    }

private:
    std::array<std::array<bool, cell_width>, cell_height> rows_{};
};

/// From an edge to `reach` pixels past the middle, and `spread` pixels to each side of its axis.
Rect arm_area(std::size_t arm, int reach, int spread) {
    const auto [x, y] = middle;
    const std::array<Rect, 4> areas = {{{x - spread, 0, x + spread + 1, y + reach + 1},
                                        {x - reach, y - spread, cell_width, y + spread + 1},
                                        {x - spread, y - reach, x + spread + 1, cell_height},
                                        {0, y - spread, x + reach + 1, y + spread + 1}}};
    return areas[arm];
}

int spread_of(Weight weight) {
    return weight == Weight::heavy || weight == Weight::doubled ? 1 : 0;
}

int reach_of(const Arms& arms, std::size_t arm) {
    const Weight one = arms[(arm + 1) % 4];
    const Weight other = arms[(arm + 3) % 4];
    const bool ends_on_double_line =
        one == Weight::doubled && other == Weight::doubled && arms[(arm + 2) % 4] == Weight::none;
    return ends_on_double_line ? -1 : std::max(spread_of(one), spread_of(other));
}

void cut_dashes(Grid& grid, char32_t code) {
    constexpr std::u32string_view dashed = U"╌╍╎╏┄┅┆┇┈┉┊┋";
    const std::size_t index = dashed.find(code);
    if (index == std::u32string_view::npos) return;
    const int dashes = 2 + static_cast<int>(index / 4);
    for (int dash = 1; dash <= dashes; ++dash) {
        const Point end{cell_width * dash / dashes, cell_height * dash / dashes};
        grid.set(index % 4 < 2 ? Rect{end.x - 1, 0, end.x, cell_height}
                               : Rect{0, end.y - 2, cell_width, end.y},
                 false);
    }
}

Shape line_shape(const Arms& arms, char32_t code) {
    // A double line is a heavy one with its middle cut out, which makes every junction right.
    Grid grid;
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (arms[arm] == Weight::doubled) grid.set(arm_area(arm, reach_of(arms, arm), 1), true);
    }
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (arms[arm] == Weight::doubled) grid.set(arm_area(arm, 0, 0), false);
    }
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        if (arms[arm] == Weight::single || arms[arm] == Weight::heavy)
            grid.set(arm_area(arm, reach_of(arms, arm), spread_of(arms[arm])), true);
    }
    cut_dashes(grid, code);
    return {.boxes = grid.boxes()};
}

Shape round_corner(const Arms& arms) {
    constexpr double radius = 3.5;
    constexpr int steps = 6;
    const bool up = arms[0] != Weight::none;
    const bool right = arms[1] != Weight::none;
    const Vertex toward{right ? 1.0 : -1.0, up ? -1.0 : 1.0};
    Polygon band;
    const auto add = [&](int step, double distance) {
        const double angle = std::numbers::pi / 2 * step / steps;
        band.push_back({centre.x + toward.x * (radius - distance * std::cos(angle)),
                        centre.y + toward.y * (radius - distance * std::sin(angle))});
    };
    for (int step = 0; step <= steps; ++step) add(step, radius + 0.5);
    for (int step = steps; step >= 0; --step) add(step, radius - 0.5);
    return {{arm_area(up ? 0 : 2, -4, 0), arm_area(right ? 1 : 3, -4, 0)}, {band}};
}

Shape diagonals(char32_t code) {
    const auto slant = [](double top, double bottom) -> Polygon {
        constexpr double half = 0.6;
        return {{top - half, 0},
                {top + half, 0},
                {bottom + half, cell_height},
                {bottom - half, cell_height}};
    };
    Shape shape;
    if (code != U'╲') shape.polygons.push_back(slant(cell_width, 0));
    if (code != U'╱') shape.polygons.push_back(slant(0, cell_width));
    return shape;
}

std::optional<Shape> arrowhead(char32_t code) {
    const auto [x, y] = centre;
    switch (code) {
        case U'►': return Shape{{}, {{{0, y - 4}, {cell_width, y}, {0, y + 4}}}};
        case U'◄': return Shape{{}, {{{cell_width, y - 4}, {0, y}, {cell_width, y + 4}}}};
        case U'▲': return Shape{{}, {{{0, cell_height}, {x, y}, {2 * x, cell_height}}}};
        case U'▼': return Shape{{}, {{{0, 0}, {x, y + 1}, {2 * x, 0}}}};
        default: return std::nullopt;
    }
}

/// For U+2580 to U+259F.
Shape block_shape(char32_t code) {
    const auto after = [&](char32_t first) { return static_cast<int>(code - first); };
    if (code == U'▀') return {{{0, 0, cell_width, cell_height / 2}}};
    if (code <= U'█')
        return {{{0, cell_height - after(U'▀') * cell_height / 8, cell_width, cell_height}}};
    if (code <= U'▏') return {{{0, 0, cell_width - after(U'█') * cell_width / 8, cell_height}}};
    if (code == U'▐') return {{{cell_width / 2, 0, cell_width, cell_height}}};
    if (code <= U'▓') return {{whole}, {}, after(U'▐') * 64};
    if (code == U'▔') return {{{0, 0, cell_width, cell_height / 8}}};
    if (code == U'▕') return {{{cell_width - cell_width / 8, 0, cell_width, cell_height}}};

    // A bit for each quarter, in reading order.
    constexpr std::array quarters = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    constexpr Size quarter{cell_width / 2, cell_height / 2};
    Grid grid;
    for (int bit = 0; bit < 4; ++bit) {
        grid.set(Rect::at({bit % 2 * quarter.width, bit / 2 * quarter.height}, quarter),
                 (quarters[after(U'▖')] >> bit & 1) != 0);
    }
    return {.boxes = grid.boxes()};
}

Shape braille_shape(char32_t code) {
    constexpr std::array<Point, 8> dots = {
        {{1, 1}, {1, 5}, {1, 9}, {5, 1}, {5, 5}, {5, 9}, {1, 13}, {5, 13}}};
    Shape shape;
    for (std::size_t bit = 0; bit < dots.size(); ++bit) {
        if ((code >> bit & 1) != 0) shape.boxes.push_back(Rect::at(dots[bit], {2, 2}));
    }
    return shape;
}

/// Whether a ray to the right crosses the outline an odd number of times.
bool encloses(const Polygon& polygon, Vertex place) {
    bool inside = false;
    Vertex from = polygon.back();
    for (const Vertex to : polygon) {
        if ((from.y > place.y) != (to.y > place.y) &&
            place.x < from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

}  // namespace

bool Shape::covers(Vertex place) const {
    const Point pixel{static_cast<int>(place.x), static_cast<int>(place.y)};
    return std::ranges::any_of(boxes, [&](Rect box) { return box.contains(pixel); }) ||
           std::ranges::any_of(polygons, [&](const auto& each) { return encloses(each, place); });
}

std::optional<Shape> shape_of(const Glyph& glyph) {
    if (!glyph.is_one_code_point()) return std::nullopt;
    const char32_t code = glyph.first();
    if (code == ' ' || code == U'\u00A0') return Shape{};
    if (is_block_element(code)) return block_shape(code);
    if (code >= U'╱' && code <= U'╳') return diagonals(code);
    if (code >= U'\u2800' && code <= U'⣿') return braille_shape(code);
    const auto arms = arms_of(glyph);
    if (!arms) return arrowhead(code);
    return code >= U'╭' && code <= U'╰' ? round_corner(*arms) : line_shape(*arms, code);
}

}  // namespace hanji
