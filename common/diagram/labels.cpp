#include "common/diagram/labels.hpp"

#include <algorithm>

namespace hanji::diagram {
namespace {

constexpr int most_stacked_rows = 3;

bool is_connector_running(const Boxes& boxes, Point place, Way way) {
    return boxes.grid().runs_along(place, way) && boxes.grid().is_line(place) &&
           !boxes.is_wall(place);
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
        const bool is_upright = grid.runs_along(place, Way::up);
        if (!is_upright && !grid.runs_along(place, Way::left)) continue;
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

}  // namespace hanji::diagram
