#include "common/diagram/boxes.hpp"

#include <algorithm>

namespace hanji::diagram {
namespace {

constexpr int longest_title = 200;

bool is_slanted_corner(char32_t glyph, Ways inward) {
    const bool rises = inward.has(Way::right) == inward.has(Way::down);
    return glyph == U'◇' || glyph == (rises ? '/' : '\\');
}

/// Whether an ASCII box ends at this corner, and another begins in the next cell along `way`.
bool abuts(const Grid& grid, Point corner, Way way, Way inward) {
    return grid.glyph(corner) == '+' && grid.glyph(corner + way) == '+' &&
           grid.possible_arms(corner + back(way)).has(way) &&
           grid.possible_arms(corner + way + inward).has(back(inward));
}

/// Whether it is a piece of a line along `way` that nothing joins.
bool is_bare(const Grid& grid, Point place, Way way) {
    const Way side = clockwise(way);
    return grid.own_arms(place) == Ways::along(way) &&
           !grid.possible_arms(place + side).has(back(side)) &&
           !grid.possible_arms(place + back(side)).has(side);
}

}  // namespace

Result<> Boxes::check_steps() const {
    if (*steps_left_ < 0) return fail("the lines there are too many or too tangled to follow");
    return {};
}

bool Boxes::is_corner(Point place, Way first, Way second) const {
    const Ways inward = Ways(first) | second;
    return grid_.possible_arms(place).has(inward) || is_slanted_corner(grid_.glyph(place), inward);
}

/// No line leaves it outwards.
bool Boxes::is_free_corner(Point place, Way first, Way second) const {
    if (!is_corner(place, first, second)) return false;
    return std::ranges::none_of(std::array{back(first), back(second)}, [&](Way out) {
        if (grid_.glyph(place) != '+') return grid_.own_arms(place).has(out);
        return grid_.own_arms(place + out).has(back(out)) && grid_.is_line(place + out);
    });
}

/// A wall may have junctions, heads that point through it, and lines that are drawn over it.
bool Boxes::fits_wall(Point place, Way way) const {
    const Ways arms = grid_.own_arms(place);
    const char32_t glyph = grid_.glyph(place);
    if (arms.has(Ways::along(way)) || glyph == '+' || glyph == U'●' || glyph == U'○') return true;
    if (const auto head = grid_.head(place)) return axis_of(*head) != axis_of(way);
    // Another line may be drawn over the wall. But if it has a + on both sides, it more likely
    // runs between the corners of two boxes.
    return arms.is_straight() && grid_.possible_arms(place + way).has(back(way)) &&
           grid_.possible_arms(place + back(way)).has(way) &&
           (grid_.glyph(place + way) != '+' || grid_.glyph(place + back(way)) != '+');
}

/// Where a wall goes on after the words that begin at `start`.
std::optional<Point> Boxes::end_of_title(Point start, Way way) const {
    bool has_words = false;
    Point place = start;
    for (int length = 0; length < longest_title; ++length, place = place + way) {
        if (grid_.is_line(place)) return has_words ? std::optional(place) : std::nullopt;
        if (grid_.is_blank(place) && grid_.is_blank(place + way)) break;
        has_words = has_words || !grid_.is_blank(place);
    }
    return std::nullopt;
}

/// The cells of the wall that leaves `start` where another wall could branch off, nearest first.
std::vector<Point> Boxes::corners_along(Point start, Way way) const {
    std::vector<Point> corners;
    const Way side = clockwise(way);
    for (Point place = start + way; distance(start, place) < 2 * max_box_side && take_steps();
         place = place + way) {
        if (axis_of(way) == Axis::across && !fits_wall(place, way) &&
            !is_corner(place, back(way), side) && !is_corner(place, back(way), back(side)))
            place = end_of_title(place, way).value_or(place);
        const bool turns =
            is_corner(place, back(way), side) || is_corner(place, back(way), back(side));
        if (turns) corners.push_back(place);
        if (!fits_wall(place, way)) {
            // A full stop in a title is no corner.
            const auto end = turns && axis_of(way) == Axis::across && !grid_.is_line(place)
                                 ? end_of_title(place, way)
                                 : std::nullopt;
            if (!end) break;
            place = *end + back(way);
        }
    }
    return corners;
}

/// How many of its corners are free. It is 0 if the right and bottom walls do not close the area,
/// or if that is more likely a loop of connectors.
int Boxes::free_corners_if_box(Rect area) const {
    if (area.width() < 3 || area.height() < 3 || area.width() > max_box_side ||
        area.height() > max_box_side)
        return 0;
    const Point last = area.last();
    const std::array is_free = {is_free_corner(area.origin(), Way::right, Way::down),
                                is_free_corner({last.x, area.top}, Way::left, Way::down),
                                is_free_corner({area.left, last.y}, Way::right, Way::up),
                                is_free_corner(last, Way::left, Way::up)};
    const int free = static_cast<int>(std::ranges::count(is_free, true));
    if (!take_steps(free < 2 ? 4 : area.width() + area.height()) || free < 2) return 0;

    // One wrong cell is forgiven in a box that is otherwise beyond doubt.
    int forgiven = is_free[0] && is_free[1] && is_free[2] ? 1 : 0;
    int flaws = is_corner(last, Way::left, Way::up) ? 0 : 1;
    const auto has_too_many = [&](Rect wall, Way way) {
        return any_point(wall, [&](Point place) {
            if (!fits_wall(place, way)) flaws += grid_.is_line(place) ? 2 : 1;
            return flaws > forgiven;
        });
    };
    if (has_too_many({last.x, area.top + 1, area.right, last.y}, Way::down) ||
        has_too_many({area.left + 1, last.y, last.x, area.bottom}, Way::right))
        return 0;
    if (free == 4 && flaws == 0) return free;

    const auto is_text = [&](Point place) { return grid_.is_text(place); };
    const bool has_title = any_point(Rect{area.left, area.top, area.right, area.top + 1}, is_text);
    const bool has_words = any_point(area.grown(-1, -1), is_text);
    if (free == 2 && has_title) return 0;
    // Without words, only what shares a wall with a plain box counts.
    return has_words || (free == 3 && flaws == 0) ? free : 0;
}

bool Boxes::is_compartment(Rect area) const {
    return std::ranges::any_of(std::array{Way::left, Way::up}, [&](Way way) {
        return std::ranges::any_of(corners_along(area.origin(), way), [&](Point corner) {
            if (!is_free_corner(corner, Way::right, Way::down)) return false;
            const auto outer = with_corner(corner);
            return outer && outer->contains(area);
        });
    });
}

std::optional<Rect> Boxes::read_box(Point top_left) const {
    if (abuts(grid_, top_left, Way::down, Way::right) ||
        abuts(grid_, top_left, Way::right, Way::down))
        return std::nullopt;
    const auto candidates = [&](Way way, Way inward) {
        std::vector<Point> corners;
        for (const Point corner : corners_along(top_left, way)) {
            if (!is_corner(corner, back(way), inward) || !fits_wall(corner + inward, inward))
                continue;
            corners.push_back(corner);
            if (is_free_corner(corner, back(way), inward)) break;
        }
        // The largest comes first. Few are tried, since a grid has very many rectangles.
        constexpr std::size_t most_tried = 8;
        std::ranges::reverse(corners);
        if (corners.size() > most_tried)
            corners.erase(corners.begin() + most_tried / 2, corners.end() - most_tried / 2);
        return corners;
    };
    const std::vector<Point> rights = candidates(Way::right, Way::down);
    if (rights.empty()) return std::nullopt;
    std::optional<Rect> best;
    int most_free = 0;
    for (const Point bottom : candidates(Way::down, Way::right)) {
        for (const Point right : rights) {
            const Rect area = Rect::spanning(right, bottom);
            const int free = free_corners_if_box(area);
            if (free == 4) return area;
            if (free > most_free) best = area;
            most_free = std::max(most_free, free);
        }
    }
    return best && !is_compartment(*best) ? best : std::nullopt;
}

std::optional<Rect> Boxes::with_corner(Point top_left) const {
    if (*steps_left_ < 0 || !is_corner(top_left, Way::right, Way::down) ||
        !fits_wall(top_left + Way::down, Way::down))
        return std::nullopt;
    if (const auto known = by_corner_.find(top_left); known != by_corner_.end())
        return known->second;
    const auto box = read_box(top_left);
    return by_corner_[top_left] = box;
}

const std::vector<Rect>& Boxes::with_wall_at(Point place) const {
    static const std::vector<Rect> none;
    if (grid_.is_blank(place) || !take_steps()) return none;
    const auto [known, is_new] = by_wall_.try_emplace(place);
    std::vector<Rect>& found = known->second;
    if (!is_new) return found;
    // Take a neighbour's answer along a plain line, or each of its cells would follow all of it.
    for (const Way way : all_ways) {
        if (!is_bare(grid_, place, way) || !is_bare(grid_, place + way, way)) continue;
        if (const auto next = by_wall_.find(place + way); next != by_wall_.end())
            return found = next->second;
    }

    const auto consider = [&](Point corner) {
        const auto box = with_corner(corner);
        if (box && is_on_wall(*box, place) && std::ranges::count(found, *box) == 0)
            found.push_back(*box);
    };
    consider(place);
    for (const auto& [first, second] : {std::pair(Way::up, Way::left), {Way::left, Way::up}}) {
        for (const Point corner : corners_along(place, first)) {
            consider(corner);
            std::ranges::for_each(corners_along(corner, second), consider);
        }
    }
    std::ranges::sort(found, {}, &Rect::area);
    return found;
}

std::optional<Rect> Boxes::at(Point place) const {
    const Canvas& canvas = grid_.canvas();
    if (!canvas.bounds().contains(place)) return std::nullopt;
    if (is_wall(place)) return with_wall_at(place).front();
    for (Point at = place; at.x >= 0 && place.x - at.x < max_box_side; --at.x) {
        if (grid_.is_blank(at) && canvas.tile(tile_of(at)).is_uniform())
            at.x = tile_origin(tile_of(at)).x;
        // From a place in a title, the first piece of an upright wall to the left is the corner.
        if (!fits_wall(at, Way::down) && !is_corner(at, Way::right, Way::down)) continue;
        for (const Rect box : with_wall_at(at)) {
            if (box.contains(place)) return box;
        }
    }
    return std::nullopt;
}

std::vector<Rect> Boxes::within(Rect area) const {
    std::vector<Rect> found;
    for_each_mark(grid_, area, [&](Point place) {
        if (const auto box = with_corner(place); box && area.contains(*box)) found.push_back(*box);
    });
    std::ranges::sort(found, {}, &Rect::origin);
    return found;
}

std::vector<Rect> Boxes::outermost_within(Rect area) const {
    std::vector<Rect> outermost;
    for (const Rect box : within(area)) {
        if (std::ranges::none_of(outermost, [&](Rect outer) { return outer.contains(box); }))
            outermost.push_back(box);
    }
    return outermost;
}

std::optional<Rect> Boxes::cut_by(Rect area) const {
    std::optional<Rect> cut;
    for_each_wall_cell(area, [&](Point place) {
        for (const Rect box : with_wall_at(place)) {
            if (!area.contains(box)) cut = box;
        }
    });
    return cut;
}

}  // namespace hanji::diagram
