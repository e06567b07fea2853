#include "common/diagram/growth.hpp"

#include <algorithm>

#include "common/diagram/labels.hpp"

namespace hanji::diagram {
namespace {

constexpr std::size_t most_pushed = 1000;

/// The edges of rectangles along one axis, so that the same code pushes right and down.
struct PushAxis {
    Way way;

    bool is_level() const { return way == Way::right; }
    int start(Rect area) const { return is_level() ? area.left : area.top; }
    int end(Rect area) const { return is_level() ? area.right : area.bottom; }
    /// A connector needs that much between two boxes.
    int least_gap() const { return is_level() ? 4 : 2; }
    /// A label between two boxes may be that long.
    int farthest() const { return is_level() ? 48 : 8; }
    /// Across `area`, from `first` up to `last`.
    Rect strip(Rect area, int first, int last) const {
        return is_level() ? Rect{first, area.top, last, area.bottom}
                          : Rect{area.left, first, area.right, last};
    }
};

class Pusher {
public:
    Pusher(const Boxes& boxes, Placement grown) : boxes_(boxes), placements_{std::move(grown)} {}

    std::vector<Placement> run() && {
        for (const PushAxis axis : {PushAxis{Way::right}, PushAxis{Way::down}}) {
            for (std::size_t index = placements_.size(); index-- > 0;) todo_.push_back(index);
            while (!todo_.empty() && placements_.size() < most_pushed) {
                const Placement pusher = placements_[todo_.back()];
                todo_.pop_back();
                if (axis.end(pusher.to) > axis.end(pusher.from)) push_from(pusher, axis);
            }
        }
        return std::move(placements_);
    }

private:
    void push_from(const Placement& pusher, PushAxis axis) {
        const Grid& grid = boxes_.grid();
        const int edge = axis.end(pusher.from);
        const Rect ahead = axis.strip(pusher.to, edge - 1, axis.end(pusher.to) + axis.farthest());
        std::vector<Rect> seen;
        for_each_mark(grid, ahead, [&](Point place) {
            if (std::ranges::any_of(seen, [&](Rect known) { return known.contains(place); }))
                return;
            for (const Rect box : boxes_.with_wall_at(place)) {
                if (pusher.from.contains(box)) continue;
                if (box.contains(pusher.from)) {
                    give_way(pusher, {.from = box, .is_hollow = true}, axis.end(box) - 1,
                             axis.is_level() ? 1 : 0, axis);
                } else if (axis.start(box) >= edge - 1) {
                    seen.push_back(box);
                    if (!is_in_another(box, pusher))
                        give_way(pusher, {.from = box}, axis.start(box),
                                 gap_to_keep(pusher, box, axis), axis);
                }
            }
            if (pusher.from.contains(place) || !grid.is_text(place) || boxes_.is_wall(place))
                return;
            const Rect words = seen.emplace_back(grid.phrase_at(place));
            if (axis.start(words) <= axis.end(pusher.to) && !is_in_another(words, pusher) &&
                owners_of(boxes_, place).empty())
                give_way(pusher, {.from = words, .is_area = true}, axis.start(words),
                         axis.is_level() ? 1 : 0, axis);
        });
    }

    /// Whether it lies in a box that the pusher is outside of, and so moves with that.
    bool is_in_another(Rect area, const Placement& pusher) const {
        const auto around = boxes_.at(area.origin() + Way::left);
        return around && around->contains(area) && !around->contains(pusher.from);
    }

    int gap_to_keep(const Placement& pusher, Rect box, PushAxis axis) const {
        const Rect between = axis.strip(pusher.from | box, axis.end(pusher.from), axis.start(box));
        const bool has_words =
            any_point(between, [&](Point at) { return boxes_.grid().is_text(at); });
        return has_words ? axis.farthest() : axis.least_gap();
    }

    /// Moves the cells of `other` from `edge` on, so that the gap stays as it was or is `kept`.
    void give_way(const Placement& pusher, Placement other, int edge, int kept, PushAxis axis) {
        const int gap = std::clamp(edge - axis.end(pusher.from), 0, kept);
        const int needed = axis.end(pusher.to) + gap - edge;
        auto known = std::ranges::find(placements_, other.from, &Placement::from);
        const int given =
            known == placements_.end() ? 0 : axis.end(known->to) - axis.end(known->from);
        if (needed <= given) return;
        if (known == placements_.end()) {
            other.to = other.from;
            known = placements_.insert(known, std::move(other));
        }
        const Rect moved = known->to + step(axis.way) * (needed - given);
        known->to = known->is_hollow ? known->to | moved : moved;
        todo_.push_back(known - placements_.begin());
    }

    const Boxes& boxes_;
    std::vector<Placement> placements_;
    std::vector<std::size_t> todo_;
};

}  // namespace

std::vector<Placement> with_room_made(const Boxes& boxes, Placement grown) {
    return Pusher(boxes, std::move(grown)).run();
}

std::optional<Rect> place_of_branch(const Boxes& boxes, Rect box, Way way, Size least) {
    // Boxes of one size look tidy, but not if that is the size of a paragraph.
    const Size size = least | Size{std::clamp(box.width(), 5, 14), 3};
    constexpr Point gap{6, 3};
    constexpr int most_tries = 12;
    Point first = box.centre() - Rect::of(size).centre();
    if (way == Way::right) first.x = box.right + gap.x;
    if (way == Way::left) first.x = box.left - gap.x - size.width;
    if (way == Way::down) first.y = box.bottom + gap.y;
    if (way == Way::up) first.y = box.top - gap.y - size.height;
    const bool is_level = axis_of(way) == Axis::across;
    (is_level ? first.y : first.x) = std::max(is_level ? first.y : first.x, 0);

    // If that is taken, its siblings stand in a row beside it.
    const Point aside = is_level ? Point{0, 1} : Point{1, 0};
    const int pitch = is_level ? size.height + 1 : size.width + 3;
    for (int off = 0; off <= most_tries * pitch; ++off) {
        for (const int sign : {1, -1}) {
            const Rect place = Rect::at(first + aside * (sign * off), size);
            if (place.left < 0 || place.top < 0 || (sign < 0 && off % pitch != 0)) continue;
            const auto around = boxes.at(place.origin());
            if (boxes.grid().is_blank(place.grown(2, 1)) && (!around || around->contains(box)))
                return place;
        }
    }
    return std::nullopt;
}

std::optional<LineStyle> style_near(const Boxes& boxes, Point place) {
    std::optional<Rect> nearest;
    const auto away = [&](Rect box) { return distance(box.nearest(place), place); };
    for (int reach = 16; reach <= 256 && !nearest; reach *= 4) {
        for_each_mark(boxes.grid(), Rect::at(place).grown(2 * reach, reach), [&](Point corner) {
            const auto box = boxes.with_corner(corner);
            if (box && (!nearest || away(*box) < away(*nearest))) nearest = box;
        });
    }
    if (!nearest) return std::nullopt;
    return ink_of_box(boxes.grid(), *nearest).style;
}

}  // namespace hanji::diagram
