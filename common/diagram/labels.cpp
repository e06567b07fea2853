#include "common/diagram/labels.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace hanji::diagram {
namespace {

constexpr int most_stacked_rows = 3;

bool runs(const Grid& grid, Point place, Way way) {
    if (const auto head = grid.head(place)) return axis_of(*head) == axis_of(way);
    return grid.own_arms(place) == Ways::along(way);
}

bool is_connector_running(const Boxes& boxes, Point place, Way way) {
    return runs(boxes.grid(), place, way) && boxes.grid().is_line(place) && !boxes.is_wall(place);
}

/// The cell next to `place`, or the one after it if that is blank.
Point next_mark(const Grid& grid, Point place, Way way) {
    return grid.is_blank(place + way) ? place + way + way : place + way;
}

/// Words between two lines are those of the left one, or of the lower.
bool is_claimed(const Boxes& boxes, Rect phrase, Way side) {
    if (side == Way::left)
        return is_connector_running(boxes, next_mark(boxes.grid(), phrase.origin(), side), Way::up);
    return side == Way::down && !any_point(phrase + step(side), [&](Point place) {
               return !is_connector_running(boxes, place, Way::left);
           });
}

bool is_title(const Boxes& boxes, Rect phrase) {
    const Point before = next_mark(boxes.grid(), phrase.origin(), Way::left);
    return std::ranges::any_of(boxes.with_wall_at(before), [&](Rect box) {
        return box.top == phrase.top && box.contains(phrase);
    });
}

/// Whether an upright line goes on in that way, beyond the rows of words at `place`.
bool runs_beyond_words(const Boxes& boxes, Point place, Way way) {
    for (int count = 0; count < most_stacked_rows && !boxes.grid().is_line(place); ++count) {
        place = place + way;
        if (boxes.grid().is_blank(place)) break;
    }
    return is_connector_running(boxes, place, way);
}

/// Whether the words lie on another line.
bool interrupts_line(const Boxes& boxes, Rect phrase) {
    const Grid& grid = boxes.grid();
    const auto is_crossed = [&](Point place) {
        return runs_beyond_words(boxes, place, Way::up) &&
               runs_beyond_words(boxes, place, Way::down);
    };
    return (is_connector_running(boxes, next_mark(grid, phrase.origin(), Way::left), Way::left) &&
            is_connector_running(boxes, next_mark(grid, phrase.last(), Way::right), Way::left)) ||
           any_point(phrase, is_crossed);
}

/// The rows of words above or below a level line, which reach no further than the line does.
void add_stack(const Boxes& boxes, Point place, Way side, Rect extent, std::vector<Rect>& rows) {
    const Grid& grid = boxes.grid();
    Rect near = Rect::at(place);
    for (int count = 0; count < most_stacked_rows; ++count) {
        std::optional<Rect> phrase;
        any_point(near + step(side), [&](Point at) {
            if (grid.is_text(at)) phrase = grid.phrase_at(at);
            return phrase.has_value();
        });
        if (!phrase || phrase->left < extent.left || phrase->right > extent.right ||
            is_title(boxes, *phrase) || boxes.is_wall(phrase->origin()) ||
            is_claimed(boxes, *phrase, side) || interrupts_line(boxes, *phrase))
            return;
        rows.push_back(near = *phrase);
    }
}

std::vector<Rect> rows_beside(const Boxes& boxes, const Connector& connector) {
    const Grid& grid = boxes.grid();
    Rect extent;
    for (const Point place : connector.path) extent = extent | Rect::at(place);
    std::vector<Rect> rows;
    for (const Point place : connector.cells) {
        const bool is_upright = runs(grid, place, Way::up);
        if (!is_upright && !runs(grid, place, Way::left)) continue;
        for (const Way side :
             is_upright ? std::array{Way::left, Way::right} : std::array{Way::up, Way::down}) {
            const Point at = is_upright ? next_mark(grid, place, side) : place + side;
            const auto has_it = [&](Rect row) { return row.contains(at); };
            if (!grid.is_text(at) || std::ranges::any_of(rows, has_it) || boxes.is_wall(place) ||
                boxes.is_wall(at))
                continue;
            if (!is_upright) {
                add_stack(boxes, place, side, extent.grown(4, 0), rows);
            } else if (const Rect phrase = grid.phrase_at(at);
                       !is_claimed(boxes, phrase, side) && !interrupts_line(boxes, phrase)) {
                rows.push_back(phrase);
            }
        }
    }
    std::erase_if(rows, [&](Rect row) {
        return is_title(boxes, row) ||
               std::ranges::any_of(connector.words, [&](Rect on) { return on.overlaps(row); });
    });
    return rows;
}

/// Rows that touch are one label.
void add_labels(const Grid& grid, std::vector<Rect> rows, bool is_on_line,
                std::vector<Label>& labels) {
    std::ranges::sort(rows, {}, &Rect::origin);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    const std::size_t first = labels.size();
    for (const Rect row : rows) {
        const auto above = std::find_if(
            labels.begin() + static_cast<int>(first), labels.end(),
            [&](const Label& label) { return (label.rows.back() + Point{0, 1}).overlaps(row); });
        (above != labels.end() ? *above : labels.emplace_back()).rows.push_back(row);
    }
    for (Label& label : std::span(labels).subspan(first)) {
        const Rect area = label.area();
        label.cells = Canvas(area.size(), grid.canvas().blank());
        for (const Rect row : label.rows)
            label.cells.copy(grid.canvas(), row, row.origin() - area.origin());
        label.is_on_line = is_on_line;
        label.is_padded = grid.is_blank(area.origin() + Way::left);
    }
}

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
        if (runs(grid_, place, Way::left)) {
            consider({centred.x, place.y - size_.height}, {}, mismatch);
            consider({centred.x, place.y + 1}, {}, mismatch + 3);
        } else if (runs(grid_, place, Way::up)) {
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
            return own_.contains(place) && runs(grid_, place, way) && grid_.is_line(place);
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

Rect Label::area() const {
    Rect bounds;
    for (const Rect row : rows) bounds = bounds | row;
    return bounds;
}

std::string Label::text() const {
    std::string text;
    for (int y = 0; y < cells.size().height; ++y) {
        const std::string row = Grid(cells).text_of({0, y, cells.size().width, y + 1});
        const std::size_t first = std::min(row.find_first_not_of(' '), row.size());
        text += (y > 0 ? "\n" : "") + row.substr(first, row.find_last_not_of(' ') + 1 - first);
    }
    return text;
}

std::vector<Label> labels_of(const Boxes& boxes, const Connector& connector) {
    std::vector<Label> labels;
    add_labels(boxes.grid(), connector.words, true, labels);
    add_labels(boxes.grid(), rows_beside(boxes, connector), false, labels);
    return labels;
}

std::vector<Connector> owners_of(const Boxes& boxes, Point place) {
    std::vector<Connector> near;
    const Rect around = boxes.grid().phrase_at(place).grown(2, most_stacked_rows);
    for_each_mark(boxes.grid(), around, [&](Point at) {
        const auto has_it = [&](const Connector& known) {
            return std::ranges::count(known.cells, at) > 0;
        };
        if (!boxes.grid().is_line(at) || std::ranges::any_of(near, has_it)) return;
        if (auto connector = connector_at(boxes, at)) add_once(near, *std::move(connector));
    });
    std::erase_if(near, [&](const Connector& connector) {
        return std::ranges::none_of(labels_of(boxes, connector), [&](const Label& label) {
            return std::ranges::any_of(label.rows, [&](Rect row) { return row.contains(place); });
        });
    });
    return near;
}

std::optional<Connector> connector_under(const Boxes& boxes, Point place) {
    const Grid& grid = boxes.grid();
    if (grid.is_text(place) && !boxes.is_wall(place)) {
        auto owners = owners_of(boxes, place);
        if (!owners.empty()) return std::move(owners.front());
    }
    if (const auto head = grid.head(place); head && boxes.is_wall(place))
        return connector_from(boxes, place, back(*head));
    return connector_at(boxes, place);
}

bool is_beside(const Label& label, std::span<const Point> path) {
    for (std::size_t index = 0; index < path.size(); ++index) {
        const Point place = path[index];
        const Point before = path[index > 0 ? index - 1 : index];
        const Point after = path[index + 1 < path.size() ? index + 1 : index];
        const auto is_next_to = [&](Rect row) {
            return (before.x == after.x && row.grown(2, 0).contains(place)) ||
                   (before.y == after.y && row.grown(0, 1).contains(place));
        };
        if (std::ranges::any_of(label.rows, is_next_to)) return true;
    }
    return false;
}

std::optional<LabelPlace> place_label(const Boxes& boxes, const Label& label,
                                      std::span<const Point> path, Point ideal, Rect reach) {
    LabelPlacer placer(boxes, label, path, ideal, reach);
    for (const Point place : path) placer.consider_at(place);
    return placer.best;
}

}  // namespace hanji::diagram
