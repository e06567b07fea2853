#include "common/diagram/connectors.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace hanji::diagram {
namespace {

/// Following one cell of a line takes about as long as following this many of a wall.
constexpr int steps_per_cell = 8;
constexpr int longest_label = 100;
constexpr int most_label_rows = 5;
constexpr int most_lines_hopped = 4;
constexpr std::size_t largest_network = 1000;

/// Follows a line in one direction, to its end.
class Walk {
public:
    /// Unless it `weighs_crossings`, it goes straight on at every one.
    Walk(const Boxes& boxes, Point start, Way way, bool weighs_crossings = true)
        : boxes_(boxes), grid_(boxes.grid()), weighs_(weighs_crossings), at_(start), way_(way) {
        if (grid_.head(start) == way && !boxes.is_wall(start)) {
            end = end_after_head();
            return;
        }
        std::optional<End> found;
        while (!found) found = advance(start);
        end = *found;
    }

    End end;
    // Without the start.
    std::vector<Point> path;
    std::vector<Point> cells;
    std::vector<Rect> words;

private:
    Point ahead(int cells_on = 1) const { return at_ + step(way_) * cells_on; }
    void pass(int count) {
        for (; count > 0; --count) path.push_back(at_ = ahead());
    }
    void take() {
        pass(1);
        cells.push_back(at_);
    }
    End loose_end() const { return {.place = ahead(), .way = way_}; }

    /// The box whose wall a line would run into there, from outside or from inside.
    std::optional<Rect> box_facing(Point place) const {
        std::optional<Rect> around;
        for (const Rect box : boxes_.with_wall_at(place)) {
            if (!box.contains(place + back(way_))) return box;
            around = box;
        }
        return around;
    }

    End end_at_wall(int away, Rect box) {
        pass(away - 1);
        const Point wall = ahead();
        if (box.contains(at_)) return loose_end();
        End found{End::Kind::wall, wall, way_, box};
        found.is_head_in_wall = grid_.head(wall) == way_;
        if (found.is_head_in_wall) found.head = grid_.glyph(wall);
        found.is_joined = grid_.possible_arms(wall).has(back(way_));
        found.has_gap = grid_.is_blank(at_) && away == 2;
        return found;
    }

    /// A wall that is next, or one blank away.
    std::optional<End> end_near_wall() {
        const int away = grid_.is_blank(ahead()) ? 2 : 1;
        const auto box = box_facing(ahead(away));
        if (!box || (away == 2 && box->contains(at_))) return std::nullopt;
        return end_at_wall(away, *box);
    }

    End end_after_head() {
        const char32_t head = grid_.glyph(at_);
        End found = end_near_wall().value_or(loose_end());
        if (!found.is_head_in_wall) found.head = head;
        return found;
    }

    /// Whether the line goes on behind the wall that is next. A divider of that box does not count.
    bool passes_wall(Rect box) const {
        const Point behind = ahead(2);
        if (grid_.head(ahead()) || is_on_wall(box, behind) || !grid_.is_line(behind)) return false;
        if (boxes_.is_wall(behind))
            return grid_.arms(ahead()).has(way_) && grid_.own_arms(ahead()) != Ways::along(way_);
        if (!grid_.continues(behind, way_)) return false;
        const bool is_drawn_over = grid_.own_arms(ahead()) == Ways::along(way_);
        return box.contains(at_) || is_drawn_over || boxes_.is_frame(box);
    }

    std::optional<End> advance(Point start) {
        if (path.size() >= max_connector_cells || ahead() == start ||
            !boxes_.take_steps(steps_per_cell))
            return loose_end();
        if (const auto box = box_facing(ahead())) {
            if (!passes_wall(*box)) return end_at_wall(1, *box);
            if (grid_.possible_arms(ahead()).has(way_)) return take(), std::nullopt;
            return pass(1), std::nullopt;
        }
        if (const auto head = grid_.head(ahead())) {
            if (head != way_) return skip_words() ? std::nullopt : std::optional(loose_end());
            take();
            return end_after_head();
        }
        if (grid_.continues(ahead(), way_)) return enter();
        if (hop() || skip_words()) return std::nullopt;
        return end_near_wall().value_or(loose_end());
    }

    std::optional<End> enter() {
        const Ways onward = grid_.arms(ahead()) - back(way_);
        if (onward.count() == 2 || (onward.count() == 3 && weighs_ && is_fan(boxes_, ahead())))
            return End{End::Kind::junction, ahead(), way_};
        take();
        if (onward.count() == 1) way_ = onward.first();
        return onward.empty() ? std::optional(end_near_wall().value_or(loose_end())) : std::nullopt;
    }

    /// Goes under the lines that cross it without a junction.
    bool hop() {
        int count = 0;
        while (count < most_lines_hopped &&
               grid_.own_arms(ahead(count + 1)) == Ways::along(clockwise(way_)) &&
               grid_.is_line(ahead(count + 1)) && !boxes_.is_wall(ahead(count + 1)))
            ++count;
        if (count == 0 || !goes_on_at(ahead(count + 1))) return false;
        pass(count);
        return true;
    }

    bool goes_on_at(Point place) const {
        if (!grid_.is_line(place) && grid_.head(place) != way_) return false;
        return grid_.head(place) == way_ || (!grid_.head(place) && grid_.continues(place, way_));
    }

    /// Goes past a label that lies on the line.
    bool skip_words() {
        const bool is_upright = axis_of(way_) == Axis::down;
        std::vector<Rect> rows;
        int away = 1;
        for (; away <= (is_upright ? most_label_rows : longest_label); ++away) {
            const Point place = ahead(away);
            const bool is_between_words = grid_.is_blank(place) && is_upright &&
                                          grid_.is_text(place + Way::left) &&
                                          grid_.is_text(place + Way::right);
            if (grid_.is_text(place) || is_between_words) {
                if (is_upright || rows.empty()) rows.push_back(grid_.phrase_at(place));
                if (!is_upright) rows.back() = rows.back() | Rect::at(place);
            } else if (!grid_.is_blank(place) || is_upright || grid_.is_blank(ahead(away + 1))) {
                break;
            }
        }
        const Point next = ahead(away);
        const bool is_wall = boxes_.is_wall(next);
        if (rows.empty() ||
            !(is_wall ? grid_.possible_arms(next).has(back(way_)) && grid_.arms(next).count() > 2
                      : goes_on_at(next)))
            return false;
        pass(away - 1);
        words.insert(words.end(), rows.begin(), rows.end());
        return true;
    }

    const Boxes& boxes_;
    const Grid& grid_;
    bool weighs_;
    Point at_;
    Way way_;
};

Ink ink_of(const Grid& grid, const Connector& connector) {
    std::optional<Ink> ink;
    for (const Point place : connector.cells) {
        if (grid.head(place) || grid.arms(place).count() != 2) continue;
        const Ink here = ink_at(grid, place);
        if (!ink) ink = here;
        ink->is_dashed = ink->is_dashed || here.is_dashed;
        ink->has_soft_corners = ink->has_soft_corners || here.has_soft_corners;
        if (here.style == LineStyle::round) ink->style = here.style;
    }
    if (!ink) ink = ink_at(grid, connector.cells.front());
    // A straight line cannot show that its corners would be round.
    const bool is_straight = connector.ends[0].way == back(connector.ends[1].way);
    for (const End& end : connector.ends) {
        if (end.kind == End::Kind::wall && is_straight && ink->style == LineStyle::single &&
            ink_of_box(grid, end.box).style == LineStyle::round)
            ink->style = LineStyle::round;
    }
    return *ink;
}

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& middle,
                         const std::vector<Item>& last) {
    std::ranges::reverse(first);
    first.insert(first.end(), middle.begin(), middle.end());
    first.insert(first.end(), last.begin(), last.end());
    return first;
}

/// Whether the ends that lie beyond a crossing, in one way, have heads and tails.
struct Tips {
    bool has_head = false;
    bool has_tail = false;
};

void add_tips(const Boxes& boxes, Point crossing, Way first_way, Tips& tips) {
    std::set<Point> seen = {crossing};
    for (std::vector<std::pair<Point, Way>> todo = {{crossing, first_way}}; !todo.empty();) {
        const auto [place, way] = todo.back();
        todo.pop_back();
        const End end = Walk(boxes, place, way, /*weighs_crossings=*/false).end;
        if (end.kind != End::Kind::junction) {
            (end.head != 0 ? tips.has_head : tips.has_tail) = true;
        } else if (seen.size() < largest_network && seen.insert(end.place).second) {
            for (const Way onward : all_ways) {
                if (onward != back(end.way) && boxes.grid().arms(end.place).has(onward))
                    todo.emplace_back(end.place, onward);
            }
        }
    }
}

}  // namespace

void Connector::reverse() {
    std::swap(ends[0], ends[1]);
    std::ranges::reverse(path);
    std::ranges::reverse(cells);
}

bool is_fan(const Boxes& boxes, Point crossing) {
    return std::ranges::any_of(std::array{Way::up, Way::left}, [&](Way way) {
        Tips tips;
        add_tips(boxes, crossing, way, tips);
        add_tips(boxes, crossing, back(way), tips);
        return !tips.has_head || !tips.has_tail;
    });
}

std::optional<Connector> connector_at(const Boxes& boxes, Point place) {
    const Grid& grid = boxes.grid();
    const auto head = grid.head(place);
    Ways ways = head ? Ways::along(*head) : grid.arms(place);
    if (ways.count() == 1) ways = Ways::along(ways.first());
    if (ways.count() != 2 || boxes.is_wall(place)) return std::nullopt;

    const Walk one(boxes, place, ways.first());
    const Walk other(boxes, place, (ways - ways.first()).first());
    Connector connector{{one.end, other.end},
                        joined(one.path, {place}, other.path),
                        joined(one.cells, {place}, other.cells),
                        joined(one.words, {}, other.words)};
    const auto is_loose = [](const End& end) { return end.kind == End::Kind::loose; };
    // A colon or a hyphen near a wall is text.
    const bool is_slight = connector.cells.size() == 1 && !grid.is_line(place);
    if (is_slight && std::ranges::any_of(connector.ends, is_loose)) return std::nullopt;

    const auto order = [](const End& end) { return std::tuple(end.head != 0, end.place, end.way); };
    if (order(connector.ends[1]) < order(connector.ends[0])) connector.reverse();
    std::ranges::sort(connector.words, {}, &Rect::origin);
    connector.ink = ink_of(grid, connector);
    return connector;
}

std::optional<Connector> connector_from(const Boxes& boxes, Point place, Way way) {
    const Grid& grid = boxes.grid();
    const Point next = place + way;
    const auto is_start = [&](const End& end) {
        return end.place == place && end.way == back(way);
    };
    const auto if_it_gets_here = [&](Point cell) {
        auto connector = connector_at(boxes, cell);
        const bool gets_here = connector && (std::ranges::any_of(connector->ends, is_start) ||
                                             std::ranges::count(connector->path, place) > 0);
        return gets_here ? connector : std::nullopt;
    };
    if (grid.is_blank(next) && grid.continues(next + way, way)) return if_it_gets_here(next + way);
    const bool is_joined = grid.is_line(place) && grid.arms(place).has(way);
    if (!grid.continues(next, way) && !is_joined && !grid.is_line(next)) return std::nullopt;
    if (auto connector = if_it_gets_here(next)) return connector;

    // Its first cell may be a crossing, a frame's wall or a label.
    for (const Point cell : Walk(boxes, place, way).cells | std::views::take(most_lines_hopped)) {
        if (auto connector = if_it_gets_here(cell)) return connector;
    }
    return std::nullopt;
}

bool is_among(const std::vector<Connector>& connectors, const Connector& connector) {
    return std::ranges::any_of(connectors,
                               [&](const Connector& it) { return it.is_same_as(connector); });
}

bool add_once(std::vector<Connector>& connectors, Connector connector) {
    if (is_among(connectors, connector)) return false;
    connectors.push_back(std::move(connector));
    return true;
}

std::vector<Connector> connectors_into(const Boxes& boxes, Rect area) {
    std::vector<Connector> found;
    for_each_wall_cell(area, [&](Point place) {
        for (const Way way : all_ways) {
            if (area.contains(place + way)) continue;
            if (auto connector = connector_from(boxes, place, way))
                add_once(found, *std::move(connector));
        }
    });
    return found;
}

std::vector<Connector> network_of(const Boxes& boxes, const Connector& connector) {
    std::vector<Connector> network = {connector};
    std::set<Point> junctions;
    for (std::size_t done = 0; done < network.size() && done < largest_network; ++done) {
        for (const End& end : std::array(network[done].ends)) {
            if (end.kind != End::Kind::junction || !junctions.insert(end.place).second) continue;
            for (const Way way : all_ways) {
                if (auto leg = connector_from(boxes, end.place, way))
                    add_once(network, *std::move(leg));
            }
        }
    }
    return network;
}

}  // namespace hanji::diagram
