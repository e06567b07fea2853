#include "server/history/reversal.hpp"

#include <algorithm>

#include "common/canvas/find.hpp"
#include "common/diagram/bystanders.hpp"
#include "common/diagram/ink.hpp"
#include "common/drawing/following.hpp"
#include "common/drawing/line_change.hpp"
#include "common/drawing/table.hpp"
#include "server/history/drift.hpp"

namespace hanji::server {
namespace {

using diagram::Grid;
using diagram::Way;

tl::unexpected<Error> later_work_at(Point place) {
    return fail("later work at {},{} is in the way", place.x + 1, place.y + 1);
}

Writes::Stages stages_after(const LoggedStage& logged, const Writes& writes) {
    return writes.stages_from({logged.id.seq, logged.id.index + 1});
}

/// The part `area` of the canvas as it is beneath `below`. What `same` has need not be read.
Canvas picture_below(const Writes& writes, Patch below, Rect area, const Cell& blank,
                     const Canvas* same = nullptr) {
    area = area & Rect::of({max_canvas_side, max_canvas_side});
    Canvas picture({area.right, area.bottom}, blank);
    Region region;
    add_to_region(region, area);
    if (const Rect known = same != nullptr ? area & same->bounds() : Rect{}; !known.empty()) {
        picture.copy(*same, known, known.origin());
        remove_from_region(region, known);
    }
    writes.read(region, picture, below);
    return picture;
}

void subtract(Region& region, const Region& other) {
    for (const auto& [tile, mask] : other) {
        if (const auto found = region.find(tile); found != region.end()) found->second -= mask;
    }
}

bool holds(const Region& region, Point place) {
    const auto found = place.x >= 0 && place.y >= 0 ? region.find(tile_of(place)) : region.end();
    return found != region.end() && found->second.contains(place - tile_origin(found->first));
}

/// Reverses a block or shapes cell by cell.
class ExactReversal {
public:
    ExactReversal(const LoggedStage& logged, const Writes& writes, const Canvas& now)
        : logged_(logged), stage_(logged.stage), writes_(writes), now_(now) {}

    Result<Stage> run() {
        Rect origins = stage_.writes.bounds();
        Rect landings;
        for (const Carry& carry : stage_.restored) origins = origins | carry.landing();
        for (const Carry& carry : stage_.carries) {
            origins = origins | carry.from;
            landings = landings | carry.landing();
        }
        if (origins.empty()) return Stage{.kind = stage_.kind, .reverses = logged_.id};
        if (stage_.kind == Stage::Kind::shapes || landings.empty())
            origins = landings = origins | landings;
        const auto drift =
            drift_of({origins, landings}, logged_.id, stages_after(logged_, writes_));
        if (!drift || (origins.overlaps(landings) && (*drift)[0] != (*drift)[1]))
            return fail("a row or column has been inserted or deleted across it");
        std::tie(origin_drift_, landing_drift_) = std::tuple_cat(*drift);

        build(landings);
        const Rect known = (origins | landings).grown(2, 2);
        then_ = picture_below(writes_, logged_.top(), known, now_.blank(),
                              writes_.is_on_top(logged_) ? &now_ : nullptr);
        HANJI_TRY(stage_.kind == Stage::Kind::shapes ? check_surroundings(known)
                                                     : check_block(origins, landings));
        return std::move(reversal_);
    }

private:
    /// What shows of each carry goes back. The rest of what the stage touched is restored.
    void build(Rect landings) {
        reversal_ = {
            .kind = stage_.kind, .reverses = logged_.id, .is_optional = stage_.is_optional};
        Region covered;
        stage_.writes.add_to(covered);
        for (const Carry& carry : stage_.restored) add_to_region(covered, carry.landing());
        Region returned;
        for (const Carry& carry : std::views::reverse(stage_.carries)) {
            Region shown;
            add_to_region(shown, carry.landing());
            const Region whole = shown;
            for (auto& [tile, mask] : shown) mask -= covered[tile];
            const auto carry_back = [&](Rect part) {
                const Rect home = carry.inverse().image(part);
                reversal_.carries.push_back(
                    {part + landing_drift_, home.origin() + origin_drift_, carry.mirror});
                add_to_region(returned, home);
                add_to_region(carried_, part);
            };
            if (shown == whole) carry_back(carry.landing());
            if (shown != whole) for_each_rect(shown, carry_back);
            add_to_region(covered, carry.landing());
        }
        std::ranges::reverse(reversal_.carries);

        for (const Carry& carry : stage_.carries) add_to_region(covered, carry.from);
        touched_ = covered;
        subtract(covered, returned);
        if (origin_drift_ == landing_drift_)
            return for_each_rect(covered, [&](Rect part) { restore(part, origin_drift_); });
        Region elsewhere = covered;
        remove_from_region(elsewhere, landings);
        subtract(covered, elsewhere);
        for_each_rect(covered, [&](Rect part) { restore(part, landing_drift_); });
        for_each_rect(elsewhere, [&](Rect part) { restore(part, origin_drift_); });
    }

    void restore(Rect part, Point drift) {
        reversal_.restored.push_back({part, part.origin() + drift});
    }

    /// The cells of `area`, as they were just after the stage, that have changed since or gone.
    Region changed_in(Rect area, Point drift) const {
        area = area & then_.bounds();
        Region changed;
        Canvas present = then_;
        present.fill(area, now_.blank());
        if (const Rect shown = (area + drift) & now_.bounds(); !shown.empty())
            present.copy(now_, shown, shown.origin() - drift);
        difference(then_, present, area).add_to(changed);
        return changed;
    }

    bool is_later_work(Point place, Point drift) const {
        if (!now_.bounds().contains(place + drift) || !then_.bounds().contains(place)) return false;
        const Cell& cell = now_.at(place + drift);
        return cell != now_.blank() && cell != then_.at(place);
    }

    /// Those whose corner the stage has touched, by the places that they had then.
    std::vector<Rect> placed_boxes() const {
        const diagram::Boxes boxes{Grid(now_)};
        std::vector<Rect> placed;
        for_each_rect(touched_, [&](Rect part) {
            for_each_mark(boxes.grid(), part + origin_drift_, [&](Point place) {
                for (const Rect box : boxes.with_wall_at(place)) {
                    if (!diagram::wall_ways(box, place).is_straight())
                        placed.push_back(box - origin_drift_);
                }
            });
        });
        return placed;
    }

    /// A connector may have been drawn right up to a box without touching it, and to a part of a
    /// new wall that the stage found there as a line.
    Result<> check_surroundings(Rect known) const {
        Region near;
        const auto add = [&](Rect part) { add_to_region(near, part & known & then_.bounds()); };
        for_each_rect(touched_, [&](Rect part) { add(part.grown(2, 1)); });
        for (const Rect box : placed_boxes())
            diagram::for_each_wall_cell(box, [&](Point at) { add(Rect::at(at).grown(2, 2)); });
        for (const auto& [tile, mask] : changed_in(known, origin_drift_)) {
            if (const TileMask hit = mask & near[tile]; !hit.empty())
                return later_work_at(tile_origin(tile) + hit.first() + origin_drift_);
        }
        return {};
    }

    Result<> check_block(Rect origins, Rect landings) const {
        std::optional<Point> in_the_way;
        const auto check = [&](Rect area, Point drift) {
            for (const auto& [tile, mask] : changed_in(area, drift)) {
                mask.for_each([&, origin = tile_origin(tile)](Point at) {
                    const Point place = origin + at;
                    if (!in_the_way && holds(touched_, place) && is_later_work(place, drift) &&
                        would_harm(place, drift))
                        in_the_way = place + drift;
                });
            }
        };
        if (origin_drift_ != landing_drift_) check(landings, landing_drift_);
        check(origin_drift_ != landing_drift_ ? origins : then_.bounds(), origin_drift_);
        if (in_the_way) return later_work_at(*in_the_way);

        const auto had_content = [&](const Carry& carry) {
            return has_content(then_, carry.from - landing_drift_);
        };
        const auto has_content_now = [&](const Carry& carry) {
            return has_content(now_, carry.from);
        };
        if (std::ranges::any_of(reversal_.carries, had_content) &&
            std::ranges::none_of(reversal_.carries, has_content_now))
            return fail("what it moved is no longer there");
        return {};
    }

    /// Later work is covered unless it is carried back, and torn if only a part of it is.
    bool would_harm(Point place, Point drift) const {
        return !holds(carried_, place) || std::ranges::any_of(diagram::all_ways, [&](Way way) {
            return !holds(carried_, place + way) && is_later_work(place + way, drift);
        });
    }

    const LoggedStage& logged_;
    const Stage& stage_;
    const Writes& writes_;
    const Canvas& now_;
    Point origin_drift_;
    Point landing_drift_;
    Stage reversal_;
    // These three are by the places that cells had just after the stage.
    Canvas then_;
    Region touched_;
    Region carried_;
};

/// Reverses the insertion or deletion of a row or column.
class LineReversal {
public:
    LineReversal(const LoggedStage& logged, const Writes& writes, const Canvas& now)
        : logged_(logged),
          stage_(logged.stage),
          writes_(writes),
          now_(now),
          is_row_(stage_.line() == Line::row),
          onward_(is_row_ ? Way::down : Way::right) {}

    Result<std::vector<Stage>> run() {
        const Writes::Stages later = stages_after(logged_, writes_);
        const LineDrift line = drifted({stage_.line(), stage_.index, !stage_.inserts()}, later);
        index_ = line.index();
        const int count = is_row_ ? now_.size().height : now_.size().width;
        if (line.is_deleted() || index_ > (stage_.inserts() ? count - 1 : count))
            return fail("its {} is no longer there", is_row_ ? "row" : "column");

        Rect extent = stage_.writes.bounds();
        for (const Carry& carry : stage_.carries) extent = extent | carry.from;
        for (const Carry& carry : stage_.restored) extent = extent | carry.landing();
        const Rect old_line =
            cells_of_line({extent.right, extent.bottom}, stage_.line(), stage_.index);
        then_ = picture_below(writes_, logged_.top(), old_line.grown(2, 2), now_.blank());
        if (!stage_.inserts())
            beneath_ = picture_below(writes_, logged_.bottom(), old_line.grown(1, 1), now_.blank());
        for_each_point(old_line, [&](Point place) {
            const LineDrift across =
                drifted({is_row_ ? Line::column : Line::row, is_row_ ? place.x : place.y}, later);
            if (!across.is_deleted()) was_at_[across.index()] = place;
        });

        HANJI_ASSIGN(LineChange change,
                     change_line(now_, Stage::kind_of(stage_.line(), !stage_.inserts()), index_));
        change.stage.reverses = logged_.id;
        HANJI_TRY(stage_.inserts() ? check_is_unused(change) : restore(change));
        std::vector stages = {change.stage};
        // The line may part a connector that was drawn while it was gone.
        const auto may_part = [&](Point place) {
            return !stage_.inserts() && is_in_later_work(place);
        };
        if (auto closing = close_gaps(now_, change, may_part)) {
            closing->reverses = logged_.id;
            stages.push_back(*std::move(closing));
        }
        return stages;
    }

private:
    std::optional<Point> old_place(Point place) const {
        const auto found = was_at_.find(is_row_ ? place.x : place.y);
        return found == was_at_.end() ? std::nullopt : std::optional(found->second);
    }

    /// Whether the cell `away` from one of the line differs from what was there after the stage.
    bool has_changed(Point place, Point away) const {
        const auto old = old_place(place);
        return Grid(now_).cell(place + away) !=
               (old ? Grid(then_).cell(*old + away) : now_.blank());
    }

    bool is_in_later_work(Point place) const {
        return std::ranges::any_of(std::array{-2, -1, 0, 1}, [&](int away) {
            return has_changed(place, step(onward_) * away);
        });
    }

    /// Whether a wall or a connector could not do without its cell in the line.
    static bool is_needed(const diagram::Boxes& boxes, const diagram::Boxes& after, Point place,
                          const Stage& deletion) {
        const auto moved = [&](Point at) { return followed(at, deletion); };
        const auto connector = connector_at(boxes, place);
        return (connector && !still_joins(after, network_of(boxes, *connector), moved)) ||
               std::ranges::any_of(boxes.with_wall_at(place), [&](Rect box) {
                   return !after.with_corner(moved(box.origin()));
               });
    }

    Result<> check_is_unused(const LineChange& change) const {
        const Grid grid(now_);
        const diagram::Boxes boxes(grid);
        const diagram::Boxes shrunk = boxes.on(Grid(change.canvas));
        std::optional<Point> used;
        any_point(cells_of_line(now_.size(), stage_.line(), index_), [&](Point place) {
            const Point before = place + back(onward_);
            const Point after = place + onward_;
            const bool parts_new_words =
                !is_row_ && grid.is_blank(place) && grid.is_text(before) && grid.is_text(after) &&
                has_changed(place, before - place) && has_changed(place, after - place);
            const bool is_spare =
                now_.at(place) == now_.blank() || !has_changed(place, {}) ||
                diagram::stretched(grid, before, after, onward_) == now_.at(place);
            if (parts_new_words || !is_spare ||
                (is_in_later_work(place) && is_needed(boxes, shrunk, place, change.stage)))
                used = place;
            return used.has_value();
        });
        return used ? Result<>(later_work_at(*used)) : Result<>();
    }

    /// Whether a deleted cell was no more than what a new row or column would have there.
    bool was_spare(Point old) const {
        const Grid grid(beneath_);
        return grid.is_blank(old) || diagram::stretched(grid, old + back(onward_), old + onward_,
                                                        onward_) == grid.cell(old);
    }

    Result<> restore(LineChange& change) const {
        const Grid grid(now_);
        Stage& stage = change.stage;
        stage.writes.clear();
        std::optional<Point> parted;
        for_each_point(
            cells_of_line(change.canvas.size(), stage_.line(), index_), [&](Point place) {
                const Point before = place + back(onward_);
                const bool is_new_before = has_changed(place, before - place);
                const bool is_new_after = has_changed(place, {});
                const Cell& stretch = change.canvas.at(place);
                const auto old = old_place(place);
                if (!is_row_ && is_new_before && is_new_after && grid.is_text(before) &&
                    grid.is_text(place))
                    parted = parted.value_or(place);
                const bool is_outdated = old && (is_new_before || is_new_after) &&
                                         was_spare(*old) && Grid(beneath_).cell(*old) != stretch;
                if (!old || is_outdated ||
                    (stretch != now_.blank() && is_new_before && is_new_after)) {
                    stage.writes.fills.push_back({Rect::at(place), stretch});
                } else if (Carry* last = stage.restored.empty() ? nullptr : &stage.restored.back();
                           last != nullptr && last->to - last->from.origin() == place - *old &&
                           (last->from | Rect::at(*old)).area() == last->from.area() + 1) {
                    last->from = last->from | Rect::at(*old);
                } else {
                    stage.restored.push_back({Rect::at(*old), place});
                }
            });
        return parted ? Result<>(later_work_at(*parted)) : Result<>();
    }

    const LoggedStage& logged_;
    const Stage& stage_;
    const Writes& writes_;
    const Canvas& now_;
    bool is_row_;
    Way onward_;
    /// Where the line is now.
    int index_ = 0;
    /// Around the line: just after the stage, and for a deletion just before it.
    Canvas then_;
    Canvas beneath_;
    /// From each present place along the line to the cell that was there at the stage.
    std::map<int, Point> was_at_;
};

Result<std::vector<Stage>> run_inverse(const LoggedStage& logged, const Writes& writes,
                                       Canvas canvas) {
    std::vector<Stage> stages;
    for (Command command : logged.stage.inverse) {
        HANJI_TRY(check_arguments(command));
        for (const LoggedStage& later : stages_after(logged, writes)) follow(command, later.stage);
        for (const Stage& stage : stages) follow(command, stage);
        HANJI_ASSIGN(Edit edit, edit_of(canvas, command));
        if (!is_diagram_command(command.verb)) return fail("its record is damaged");
        canvas.apply(edit.diff);
        stages.push_back(std::move(edit.rearrangement->stages.front()));
        stages.back().reverses = logged.id;
    }
    return stages;
}

/// The commands that take all of the stages back.
std::vector<Command> inverse_of(const std::vector<Stage>& stages) {
    std::vector<Command> inverse;
    for (const Stage& stage : stages) {
        if (stage.inverse.empty()) return {};
        for (Command& earlier : inverse) follow(earlier, stage);
        inverse.insert(inverse.begin(), stage.inverse.begin(), stage.inverse.end());
    }
    return inverse;
}

}  // namespace

Result<std::vector<Stage>> reversal_of(const LoggedStage& logged, const Writes& writes,
                                       const Canvas& now) {
    const Stage& stage = logged.stage;
    if (stage.changes_line()) return LineReversal(logged, writes, now).run();
    auto exact = ExactReversal(logged, writes, now).run();
    if (stage.inverse.empty())
        return std::move(exact).map([](Stage it) { return std::vector{std::move(it)}; });
    auto by_commands = run_inverse(logged, writes, now);
    if (!exact) return by_commands;
    // The exact reversal may itself have to be taken back by commands one day.
    if (by_commands) exact->inverse = inverse_of(*by_commands);
    return std::vector{*std::move(exact)};
}

}  // namespace hanji::server
