#include "common/diagram/plan.hpp"

#include <algorithm>
#include <ranges>

#include "common/diagram/bystanders.hpp"
#include "common/diagram/disturbance.hpp"
#include "common/text/unicode.hpp"

namespace hanji::diagram {
namespace {

Result<> check_within(Rect area, Size limit) {
    if (area.left < 0 || area.top < 0)
        return fail("the box would leave the canvas at the {}", area.left < 0 ? "left" : "top");
    if (area.right > limit.width || area.bottom > limit.height) {
        return fail("the box needs a canvas of {}x{}, and this one cannot grow that far",
                    area.right, area.bottom);
    }
    return {};
}

/// Takes the box off the sheet. A wall that it shares stays, for the other box.
Result<Piece> take(Sheet& sheet, const Placement& placement) {
    const Grid grid = sheet.grid();
    const Rect box = placement.from;
    std::vector<std::pair<Point, Cell>> left_behind;
    std::vector<std::pair<Point, Cell>> taken;
    const Boxes boxes = sheet.boxes();
    for_each_wall_cell(box, [&](Point place) {
        if (placement.is_area) return;
        Ways theirs;
        for (const Rect other : boxes.with_wall_at(place)) {
            if (!box.contains(other)) theirs |= wall_ways(other, place);
        }
        if (theirs.empty()) return;
        Ways own = wall_ways(box, place);
        for (const Way way : all_ways) {
            if (!grid.arms(place).has(way) || own.has(way)) continue;
            (box.contains(place + way) ? own : theirs) |= way;
        }
        left_behind.emplace_back(place, with_arms(grid, place, theirs));
        taken.emplace_back(place, with_arms(grid, place, own));
    });
    for (const auto& [place, cell] : taken) sheet.put(place, cell);
    HANJI_ASSIGN(Piece piece, piece_of(sheet.boxes(), placement));
    sheet.erase(box);
    for (const auto& [place, cell] : left_behind) sheet.put(place, cell);
    return piece;
}

tl::unexpected<Error> in_the_way(const Boxes& boxes, Point place) {
    const Grid& grid = boxes.grid();
    if (boxes.is_wall(place)) {
        const Rect box = boxes.with_wall_at(place).front();
        const std::string label = label_of(boxes, box);
        return fail("the box {}at {},{} is in the way",
                    label.empty() ? "" : quoted_excerpt(label.substr(0, label.find('\n'))) + ' ',
                    box.left + 1, box.top + 1);
    }
    const Rect words = grid.phrase_at(place);
    return fail("{} at {},{} is in the way", quoted_excerpt(grid.text_of(words)), words.left + 1,
                words.top + 1);
}

/// Returns whether all of its rectangle was free.
Result<bool> put_down(Sheet& sheet, const NewBox& box) {
    const Grid grid = sheet.grid();
    const Grid cells(box.cells);
    const Boxes inner(cells);
    std::optional<Point> taken;
    bool is_free = true;
    for_each_mark(grid, box.area(), [&](Point place) {
        is_free = false;
        const Point at = place - box.origin;
        const bool collides = box.is_hollow ? !cells.is_blank(at) || is_on_wall(box.area(), place)
                                            : !box.is_area || !cells.is_blank(at) || inner.at(at);
        if (collides && !taken) taken = place;
    });
    if (taken) return in_the_way(sheet.boxes(), *taken);
    sheet.paste(box.cells, box.origin, /*solid=*/is_free);
    return is_free;
}

/// For a piece that was put down among other things, notes only the cells that it has written.
void note_marks(Sheet& sheet, const Piece& piece, const Placement& placement) {
    const Grid cells(piece.cells);
    Region marks;
    for_each_mark(cells, piece.cells.bounds(),
                  [&](Point at) { add_to_region(marks, Rect::at(at)); });
    const std::vector<Rect> boxes = Boxes(cells).outermost_within(piece.cells.bounds());
    for (const Rect box : boxes) {
        if (placement.is_area) add_to_region(marks, box);
    }
    for_each_rect(marks, [&](Rect part) {
        for (const Carry& carry : piece.carries) {
            const Rect landed = (part + placement.to.origin()) & carry.landing();
            if (!landed.empty()) sheet.note({carry.inverse().image(landed), landed.origin()});
        }
    });
}

Result<Outcome> attempt(const Boxes& boxes, const Plan& plan, Disturbance disturbance, Size limit) {
    Sheet sheet(boxes, limit);
    for (const Connector& connector : disturbance.lifted) lift(sheet, connector);
    for (const Point junction : disturbance.junctions) sheet.erase(Rect::at(junction));
    for (const Rect row : disturbance.words) sheet.erase(row);

    // Inner boxes come off first and go down last, so that a frame does not take them along.
    std::vector<std::pair<const Placement*, Piece>> pieces;
    for (const Placement& placement : plan.placements) pieces.emplace_back(&placement, Piece{});
    std::ranges::stable_sort(pieces, {},
                             [](const auto& piece) { return piece.first->from.area(); });
    for (auto& [placement, piece] : pieces) {
        HANJI_ASSIGN(piece, take(sheet, *placement));
    }
    Outcome outcome{.has_spliced = disturbance.has_spliced};
    for (const auto& [placement, piece] : std::views::reverse(pieces)) {
        if (placement->to.empty()) {
            outcome.removed.push_back(
                {placement->from.origin(), piece.cells, false, placement->is_area});
            continue;
        }
        HANJI_ASSIGN(const bool was_free,
                     put_down(sheet, {placement->to.origin(), piece.cells, placement->is_hollow,
                                      placement->is_area}));
        if (!was_free) note_marks(sheet, piece, *placement);
        for (const Carry& carry : was_free ? std::span(piece.carries) : std::span<const Carry>())
            sheet.note(carry);
    }
    for (const NewBox& box : plan.added) HANJI_TRY(put_down(sheet, box));

    std::ranges::copy(plan.links, std::back_inserter(disturbance.links));
    HANJI_TRY(lay(sheet, disturbance.links));
    HANJI_ASSIGN(outcome.canvas, sheet.finish());
    outcome.carries = sheet.carries();
    outcome.touched = sheet.touched();
    return outcome;
}

/// A box that touches other lines may be read as a part of something else.
Result<> check_boxes_read_back(const Boxes& before, const Plan& plan, const Outcome& outcome) {
    const Boxes after = before.on(Grid(outcome.canvas));
    std::vector<Rect> boxes;
    for (const Placement& placement : plan.placements) {
        if (!placement.is_area && !placement.to.empty() &&
            before.with_corner(placement.from.origin()) == placement.from)
            boxes.push_back(placement.to);
    }
    for (const NewBox& box : plan.added) {
        if (!box.is_area) boxes.push_back(box.area());
    }
    for (const Rect box : boxes) {
        if (after.with_corner(box.origin()) != box) {
            return fail("a box at {},{} would run together with the lines around it", box.left + 1,
                        box.top + 1);
        }
    }
    return {};
}

}  // namespace

Result<Outcome> carry_out(const Boxes& boxes, const Plan& plan, Size limit) {
    for (const Placement& placement : plan.placements) HANJI_TRY(check_within(placement.to, limit));
    for (const NewBox& box : plan.added) HANJI_TRY(check_within(box.area(), limit));
    constexpr int most_rounds = 3;
    std::vector<Connector> bystanders;
    for (int round = 0; round < most_rounds; ++round) {
        HANJI_ASSIGN(const Disturbance disturbance, disturbance_of(boxes, plan, bystanders));
        HANJI_ASSIGN(Outcome outcome, attempt(boxes, plan, disturbance, limit));
        const auto harmed = harmed_connectors(boxes, plan, disturbance.lifted, outcome);
        if (harmed.empty()) {
            HANJI_TRY(check_boxes_read_back(boxes, plan, outcome));
            return outcome;
        }
        bystanders.insert(bystanders.end(), harmed.begin(), harmed.end());
    }
    const Point place = bystanders.back().cells.front();
    return fail("that would break the connector at {},{}", place.x + 1, place.y + 1);
}

}  // namespace hanji::diagram
