// Finds the best free place for a label along its line.

#include <limits>
#include <set>

#include "common/diagram/labels.hpp"

namespace hanji::diagram {
namespace {

/// Ranks the places for one label along one path.
class LabelPlacer {
public:
    LabelPlacer(const Boxes& boxes, const Label& label, std::span<const Point> path, Point ideal,
                Rect reach)
        : boxes_(boxes),
          grid_(boxes.grid()),
          label_(label),
          size_(label.cells.size()),
          own_(path.begin(), path.end()),
          ideal_(ideal),
          reach_(reach) {}

    void consider_at(Point place) {
        const Point centred = place - Point{size_.width / 2, (size_.height - 1) / 2};
        if (is_own_straight(place, Way::left)) {
            for (const int padding : {1, 0}) consider_on_level_line(centred, padding);
        } else if (is_own_straight(place, Way::up)) {
            const Rect gap{place.x, centred.y, place.x + 1, centred.y + size_.height};
            if (is_within_line(gap, Way::up) && crosses_words(place.x - centred.x))
                consider(centred, gap, label_.is_on_line ? 6 : 60);
        }
        const int mismatch = label_.is_on_line ? 12 : 0;
        if (grid_.runs_along(place, Way::left)) {
            consider({centred.x, place.y - size_.height}, {}, mismatch);
            consider({centred.x, place.y + 1}, {}, mismatch + 3);
        } else if (grid_.runs_along(place, Way::up)) {
            const int beside = label_.rows.empty() ? 0 : mismatch;
            // Not on the far side of a wall or another line.
            if (grid_.is_blank(place + Way::right)) consider({place.x + 2, centred.y}, {}, beside);
            if (grid_.is_blank(place + Way::left))
                consider({place.x - 1 - size_.width, centred.y}, {}, beside + 3);
        }
    }

    std::optional<LabelPlace> best;

private:
    bool is_own_straight(Point place, Way way) const {
        return own_.contains(place) && grid_.own_arms(place) == Ways::along(way);
    }

    /// Whether all of `gap` is the plain line, which goes on at both ends.
    bool is_within_line(Rect gap, Way way) const {
        const auto goes_on = [&](Point place) {
            return own_.contains(place) && grid_.runs_along(place, way) && grid_.is_line(place);
        };
        return goes_on(gap.origin() + way) && goes_on(gap.last() + back(way)) &&
               !any_point(gap, [&](Point place) { return !is_own_straight(place, way); });
    }

    /// Whether an upright line through that column of the label would meet words in each row.
    bool crosses_words(int column) const {
        const Grid cells(label_.cells);
        return !any_point(Rect{column, 0, column + 1, size_.height}, [&](Point place) {
            return cells.is_blank(place) &&
                   (cells.is_blank(place + Way::left) || cells.is_blank(place + Way::right));
        });
    }

    void consider_on_level_line(Point origin, int padding) {
        const Rect gap = Rect::at(origin, size_).grown(padding, 0);
        if (size_.height > 1 || !is_within_line(gap, Way::left)) return;
        // One hyphen between a wall and a word would be read as text.
        const bool is_short =
            !own_.contains(gap.origin() - Point{2, 0}) || !own_.contains(gap.last() + Point{2, 0});
        consider(origin, gap,
                 (label_.is_on_line ? 0 : 60) + ((padding > 0) == label_.is_padded ? 0 : 8) +
                     (is_short ? 6 : 0));
    }

    void consider(Point origin, Rect gap, int cost) {
        const Rect area = Rect::at(origin, size_);
        const bool stays = area == label_.area() && gap.empty() != label_.is_on_line;
        cost += stays ? -100 : distance(area.centre(), ideal_);
        if (cost >= least_ || !reach_.contains(area)) return;
        const auto is_taken = [&](Point at) { return !gap.contains(at) && !grid_.is_blank(at); };
        const auto is_text = [&](Point at) { return grid_.is_text(at) || grid_.glyph(at) == 'v'; };
        if (any_point(area, is_taken)) return;
        if (any_point(area.grown(area == label_.area() ? 1 : 2, 0), [&](Point at) {
                return is_text(at) && (!own_.contains(at) || area.grown(1, 0).contains(at));
            }))
            return;
        // Next to another line or other words, it could be taken for theirs.
        const auto is_foreign = [&](Point at) {
            return !grid_.is_blank(at) && !own_.contains(at) && !boxes_.is_wall(at);
        };
        if (gap.empty() &&
            (any_point(area.grown(2, 0), is_foreign) || any_point(area.grown(0, 1), is_foreign)))
            cost += 50;
        if (!grid_.canvas().bounds().contains(area)) cost += 10;
        if (cost >= least_) return;
        least_ = cost;
        best = {origin, gap};
    }

    const Boxes& boxes_;
    const Grid& grid_;
    const Label& label_;
    Size size_;
    std::set<Point> own_;
    Point ideal_;
    Rect reach_;
    int least_ = std::numeric_limits<int>::max();
};

}  // namespace

std::optional<LabelPlace> place_label(const Boxes& boxes, const Label& label,
                                      std::span<const Point> path, Point ideal, Rect reach) {
    LabelPlacer placer(boxes, label, path, ideal, reach);
    for (const Point place : path) placer.consider_at(place);
    return placer.best;
}

}  // namespace hanji::diagram
