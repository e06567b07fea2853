#include "common/drawing/line_change.hpp"

#include <algorithm>

#include "common/canvas/find.hpp"
#include "common/diagram/connectors.hpp"

namespace hanji {
namespace {

using diagram::Way;

struct Tip {
    Point place;
    diagram::Ink ink;
};

/// Whether the connector goes straight from the cell before `across` into it, or the other way.
bool steps_into(const diagram::Connector& connector, Point across, Way way) {
    std::vector<Point> cells = connector.path;
    const auto& [first, last] = connector.ends;
    if (first.kind == diagram::End::Kind::wall) cells.insert(cells.begin(), first.place);
    if (last.kind == diagram::End::Kind::wall) cells.push_back(last.place);
    const Rect both = Rect::spanning(across + back(way), across);
    const auto are_they = [&](Point a, Point b) { return Rect::spanning(a, b) == both; };
    return std::ranges::adjacent_find(cells, are_they) != cells.end();
}

/// The last cell of a connector that runs along `way` into `across`, if that is near.
std::optional<Tip> tip_before(const diagram::Boxes& boxes, Point across, Way way) {
    const diagram::Grid& grid = boxes.grid();
    constexpr int farthest = 5;
    for (int away = 1; away <= farthest; ++away) {
        const Point tip = across - step(way) * away;
        const auto head = grid.head(tip);
        if (!grid.is_line(tip) || !(head ? diagram::Ways::along(*head) : grid.arms(tip)).has(way))
            continue;
        const auto connector = connector_at(boxes, tip);
        if (!connector || !steps_into(*connector, across, way)) break;
        return Tip{tip, connector->ink};
    }
    return std::nullopt;
}

/// The cell of a new row or column that comes before `place`. Where two walls' cells lie side by
/// side, a + does not show whether they are joined, but their boxes do.
std::optional<Cell> new_cell(const diagram::Boxes& boxes, Point place, Way onward) {
    const diagram::Grid& grid = boxes.grid();
    const Point before = place + back(onward);
    auto stretch = diagram::stretched(grid, before, place, onward);
    if (grid.glyph(before) != '+' && grid.glyph(place) != '+') return stretch;
    bool are_apart = false;
    for (const Rect box : boxes.with_wall_at(before)) {
        if (diagram::is_on_wall(box, place))
            return stretch.value_or(diagram::ink_of_box(grid, box).cell(onward));
        are_apart = are_apart || std::ranges::any_of(boxes.with_wall_at(place), [&](Rect other) {
                        return !other.overlaps(box);
                    });
    }
    return are_apart ? std::nullopt : stretch;
}

}  // namespace

Result<LineChange> change_line(const Canvas& canvas, Stage::Kind kind, int index) {
    const Stage shape{kind};
    const Point growth = shape.growth();
    const Way onward = shape.line() == Line::row ? Way::down : Way::right;
    HANJI_ASSIGN(const Size size,
                 canvas_size(canvas.size().width + growth.x, canvas.size().height + growth.y));
    const Rect line = cells_of_line(canvas.size(), shape.line(), index);
    const Point rest = shape.inserts() ? line.origin() : line.origin() + onward;
    const Carry carry{{rest.x, rest.y, canvas.size().width, canvas.size().height}, rest + growth};

    Canvas result = canvas;
    result.resize(size);
    apply_carry(carry, canvas, result);
    if (shape.inserts()) {
        result.fill(line, canvas.blank());
        const diagram::Boxes boxes{diagram::Grid(canvas)};
        diagram::for_each_mark(boxes.grid(), line, [&](Point place) {
            if (const auto cell = new_cell(boxes, place, onward)) result.put(place, *cell);
        });
    }
    Stage stage = make_stage(canvas, result, {carry}, line, /*vacated=*/line);
    stage.kind = kind;
    stage.index = index;
    return LineChange{std::move(result), std::move(stage)};
}

std::optional<Stage> close_gaps(const Canvas& before, LineChange& change,
                                const std::function<bool(Point)>& wanted) {
    const diagram::Boxes boxes{diagram::Grid(before)};
    const diagram::Grid& grid = boxes.grid();
    const Way onward = change.stage.line() == Line::row ? Way::down : Way::right;
    const Rect line = cells_of_line(change.canvas.size(), change.stage.line(), change.stage.index);
    const Canvas parted = change.canvas;
    const auto close = [&](Point place, Way way) {
        const Point across = way == onward ? place : place + way;
        const auto tip = tip_before(boxes, across, way);
        if (!tip) return false;
        const Cell piece = tip->ink.cell(way);
        const Point last = across + back(way);
        if (last != tip->place && !grid.is_blank(last)) {
            // Beyond another line. A label is only made wider.
            if (grid.is_text(last)) return false;
            change.canvas.put(place, piece);
            return true;
        }
        if (last != tip->place && last != tip->place + way) return false;
        const Point now = way == onward ? tip->place : tip->place + onward;
        const bool is_head = grid.head(tip->place) == way;
        change.canvas.put(now + way, is_head ? grid.cell(tip->place) : piece);
        if (is_head) change.canvas.put(now, piece);
        return true;
    };
    for_each_point(line, [&](Point place) {
        if (!is_content(parted.at(place), parted) && wanted(place) && !close(place, onward))
            close(place, back(onward));
    });
    Diff writes = difference(parted, change.canvas, line.grown(2, 2));
    if (writes.empty()) return std::nullopt;
    return Stage{.kind = Stage::Kind::shapes, .writes = std::move(writes), .is_optional = true};
}

}  // namespace hanji
