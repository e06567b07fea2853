#include "common/diagram/box_text.hpp"

#include <algorithm>

#include "common/diagram/label_lines.hpp"

namespace hanji::diagram {
namespace {

/// Whether an upright line through the cell meets a wall or a divider at both ends.
bool is_column_divider(const Grid& grid, Point place) {
    const Ways upright = Ways::along(Way::up);
    const auto is_plain = [&](Point at) {
        return grid.own_arms(at) == upright && grid.glyph(at) != ':';
    };
    if (!is_plain(place)) return grid.is_line(place) && grid.arms(place).has(upright);
    bool is_joined = false;
    for (const Way way : {Way::up, Way::down}) {
        Point end = place;
        while (is_plain(end)) end = end + way;
        if ((grid.possible_arms(end) & Ways::along(Way::left)).empty()) return false;
        is_joined = is_joined || grid.possible_arms(end).has(back(way));
    }
    return is_joined;
}

bool is_row_divider(const Grid& grid, Rect row) {
    return !any_point(row, [&](Point place) {
        return !grid.is_line(place) || !grid.possible_arms(place).has(Ways::along(Way::left));
    });
}

/// The part of the row around `place` that no divider parts.
Rect span_at(const Grid& grid, Rect inside, Point place) {
    Rect span = Rect::at(place);
    while (span.left > inside.left && !is_column_divider(grid, {span.left - 1, place.y}))
        --span.left;
    while (span.right < inside.right && !is_column_divider(grid, {span.right, place.y}))
        ++span.right;
    return span;
}

Rect without_blank_ends(const Grid& grid, Rect row) {
    while (!row.empty() && grid.is_blank(row.origin())) ++row.left;
    while (!row.empty() && grid.is_blank(row.last())) --row.right;
    return row;
}

Rect row_of(Rect area, int y) {
    return {area.left, y, area.right, y + 1};
}

}  // namespace

Rect Compartment::text_bounds() const {
    Rect bounds;
    for (const Rect line : lines) bounds = bounds | line;
    return bounds;
}

bool Compartment::is_centred() const {
    return std::ranges::all_of(lines, [&](Rect line) {
        return std::abs((line.left - area.left) - (area.right - line.right)) <= 1;
    });
}

Rect Compartment::line_at(int y) const {
    const auto found = std::ranges::find(lines, y, &Rect::top);
    return found != lines.end() ? *found : Rect{};
}

Compartment compartment_at(const Grid& grid, Rect box, Point place) {
    const Rect inside = box.grown(-1, -1);
    place = inside.nearest(place);
    if (is_column_divider(grid, place)) place = inside.nearest(place + Way::left);
    if (is_row_divider(grid, span_at(grid, inside, place)))
        place = inside.nearest(place + Way::down);

    const Rect span = span_at(grid, inside, place);
    const auto belongs = [&](int y) {
        const Rect row = row_of(span, y);
        return inside.contains(row) && !is_row_divider(grid, row) &&
               span_at(grid, inside, {place.x, y}) == row;
    };
    Compartment compartment{span};
    Rect& area = compartment.area;
    while (belongs(area.top - 1)) --area.top;
    while (belongs(area.bottom)) ++area.bottom;
    for (int y = area.top; y < area.bottom; ++y) {
        if (const Rect line = without_blank_ends(grid, row_of(area, y)); !line.empty())
            compartment.lines.push_back(line);
    }
    return compartment;
}

std::vector<Compartment> compartments_of(const Grid& grid, Rect box) {
    std::vector<Compartment> all;
    const Rect inside = box.grown(-1, -1);
    // For each column, the row down to which it has been dealt with.
    std::vector<int> done(box.width(), inside.top);
    for_each_point(inside, [&](Point place) {
        if (place.y < done[place.x - box.left] || is_column_divider(grid, place)) return;
        Rect area = span_at(grid, inside, place);
        if (!is_row_divider(grid, area))
            area = all.emplace_back(compartment_at(grid, box, place)).area;
        std::fill_n(done.begin() + (area.left - box.left), area.width(), area.bottom);
    });
    return all;
}

Rect title_of(const Grid& grid, Rect box) {
    Rect title;
    for_each_point(row_of(box.grown(-1, 0), box.top), [&](Point place) {
        const char32_t glyph = grid.glyph(place);
        if (grid.is_text(place) && !grid.head(place) && glyph != U'●' && glyph != U'○')
            title = title | Rect::at(place);
    });
    return title;
}

Rect heading_of(const Boxes& boxes, Rect frame) {
    Rect heading = frame.grown(-1, -1);
    if (const auto children = boxes.within(heading); !children.empty())
        heading.bottom = children.front().top;
    const Grid& grid = boxes.grid();
    const auto runs = [&](Point place, Way way) {
        return grid.own_arms(place) == Ways::along(way) && grid.is_line(place);
    };
    const auto is_on_line = [&](Point word) {
        const Rect around = grid.phrase_at(word).grown(2, 0);
        return (word.y > frame.top + 1 && runs(word + Way::up, Way::up)) ||
               (runs(around.origin(), Way::left) && runs(around.last(), Way::left));
    };
    for_each_mark(grid, heading, [&](Point place) {
        if (place.y < heading.bottom && grid.is_text(place) && is_on_line(place))
            heading.bottom = place.y;
    });
    return heading;
}

std::string label_of(const Boxes& boxes, Rect box) {
    const Grid& grid = boxes.grid();
    std::vector<Rect> lines;
    if (const Rect title = title_of(grid, box); !title.empty()) lines.push_back(title);
    if (!boxes.is_frame(box)) {
        for (const Compartment& compartment : compartments_of(grid, box))
            lines.insert(lines.end(), compartment.lines.begin(), compartment.lines.end());
    } else if (lines.empty()) {
        for_each_point(heading_of(boxes, box), [&](Point place) {
            if (grid.is_text(place) && (lines.empty() || !lines.back().contains(place)))
                lines.push_back(grid.phrase_at(place));
        });
    }
    std::string label;
    for (const Rect line : lines) add_label_line(label, grid.text_of(line));
    return label;
}

}  // namespace hanji::diagram
