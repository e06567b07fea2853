#include "server/history/switching.hpp"

#include <algorithm>

#include "common/artwork/overlaying.hpp"
#include "common/drawing/line_change.hpp"
#include "server/history/reversal.hpp"

namespace hanji::server {

Switching::Switching(Writes& writes, Canvas before, Region changed, Size size)
    : writes_(writes), before_(std::move(before)), now_(before_), changed_(std::move(changed)) {
    now_.apply(Diff{.blank = writes.blank()});
    writes.read(changed_, now_);
    for_each_part_beyond(before_.size(), size,
                         [&](Rect cut) { difference(before_, now_, cut).add_to(switched_); });
    grow_to(size);
}

void Switching::grow_to(Size size) {
    const Size old = now_.size();
    if ((old | size) == old) return;
    now_.resize(old | size);
    // Only what would show is read, since the two sizes together may be far larger than either.
    uncover(size, old);
}

void Switching::uncover(Size size, Size old) {
    Region uncovered;
    for_each_part_beyond(size, old, [&](Rect part) { add_to_region(uncovered, part); });
    writes_.read(uncovered, now_);
    for (const auto& [tile, mask] : uncovered) changed_[tile] |= mask;
}

// A stage applies unless it has been reversed. If that reversal has been reversed, it does again.
void Switching::add_due(Seq entry, bool applied, std::vector<StageId>& due) const {
    std::vector<std::pair<const LoggedStage*, bool>> todo;
    for (const LoggedStage& logged : writes_.stages_from({entry})) {
        if (logged.id.seq != entry) break;
        // Without carries, a block only covers cells that were hidden.
        if (logged.stage.kind != Stage::Kind::block || !logged.stage.carries.empty())
            todo.emplace_back(&logged, true);
    }
    while (!todo.empty()) {
        const auto [logged, applies] = todo.back();
        todo.pop_back();
        if (logged->reversed_by.empty() && applies != applied) due.push_back(logged->id);
        for (const StageId reversal : logged->reversed_by)
            todo.emplace_back(writes_.find(reversal), !applies);
    }
}

Result<> Switching::add(Stage stage) {
    Region touched;
    stage.add_to(touched);
    if (!stage.changes_line()) {
        Rect reach;
        for (const auto& [tile, mask] : touched)
            reach = reach | (mask.bounds() + tile_origin(tile));
        for (const Carry& carry : stage.carries) reach = reach | carry.from;
        grow_to(now_.size() | Size{reach.right, reach.bottom});
    }
    HANJI_TRY(writes_.add_stage(stage));
    apply_stage(stage, now_);
    Region restored;
    for (const Carry& carry : stage.restored) add_to_region(restored, carry.landing());
    writes_.read(restored, now_);
    for (const auto& [tile, mask] : touched) changed_[tile] |= mask;
    stages_.push_back(std::move(stage));
    return {};
}

Result<> Switching::reverse(StageId id) {
    HANJI_ASSIGN(std::vector<Stage> stages, reversal_of(*writes_.find(id), writes_, now_));
    for (Stage& stage : stages) HANJI_TRY(add(std::move(stage)));
    return {};
}

void Switching::follow(const Switching& leader) {
    follows_ = true;
    std::ranges::copy_if(leader.stages_, std::back_inserter(lines_to_follow_),
                         &Stage::changes_line);
}

Result<> Switching::repeat(const Stage& line) {
    const Rect cells = cells_of_line(now_.size(), line.line(), line.index);
    if (!now_.bounds().contains(cells)) return {};
    if (!line.inserts() && !is_blank(now_.cropped(cells))) {
        return fail("another layer or frame has later work in its {}",
                    line.line() == Line::row ? "row" : "column");
    }
    HANJI_ASSIGN(LineChange change, change_line(now_, line.kind, line.index));
    return add(std::move(change.stage));
}

Result<> Switching::reverse_all(std::vector<StageId> due,
                                const std::function<bool(Seq, const Stage&)>& may_stay) {
    std::span<const Stage> lines = lines_to_follow_;
    const auto repeat_lines_after = [&](Seq entry) -> Result<> {
        for (; !lines.empty() && lines.front().reverses.seq > entry; lines = lines.subspan(1)) {
            const Stage& line = lines.front();
            if (auto done = repeat(line); !done && !may_stay(line.reverses.seq, line)) return done;
        }
        return {};
    };
    std::ranges::sort(due, std::greater());
    for (const StageId id : due) {
        HANJI_TRY(repeat_lines_after(id.seq));
        const Stage& stage = writes_.find(id)->stage;
        if (follows_ && stage.changes_line()) {
            if (lines.empty() || lines.front().reverses.seq != id.seq) continue;
            lines = lines.subspan(1);
        }
        if (auto reversed = reverse(id); !reversed && !may_stay(id.seq, stage)) return reversed;
    }
    return repeat_lines_after(0);
}

Result<> Switching::set_applied(std::span<const Seq> entries, bool applied) {
    std::vector<StageId> due;
    if (!entries.empty() && !writes_.stages_from({entries.front()}).empty()) {
        for (const Seq entry : entries) add_due(entry, applied, due);
    }
    // Without the room that was made for it, typing can be undone but not redone.
    return reverse_all(std::move(due),
                       [=](Seq, const Stage& stage) { return !applied && stage.is_optional; });
}

Result<> Switching::set_applied_where_possible(std::span<const std::pair<Seq, bool>> entries,
                                               std::set<Seq>& lines_that_stay) {
    std::vector<StageId> due;
    for (const auto& [entry, applied] : entries) add_due(entry, applied, due);
    std::erase_if(due, [&](StageId id) {
        return lines_that_stay.contains(id.seq) && writes_.find(id)->stage.changes_line();
    });
    return reverse_all(std::move(due), [&](Seq entry, const Stage& stage) {
        if (!follows_ || !stage.changes_line()) return true;
        lines_that_stay.insert(entry);
        return false;
    });
}

Size Switching::size_of_work_beyond(Size size, const std::optional<Resizing>& undone) const {
    Region beyond;
    for_each_part_beyond(now_.size(), size, [&](Rect part) { add_to_region(beyond, part); });
    Rect work;
    for (auto& [tile, mask] : beyond) {
        if (const auto own = switched_.find(tile); own != switched_.end()) mask -= own->second;
        mask -= now_.tile(tile).equal_to(now_.blank());
        mask -= now_.tile(tile).equal_to(before_.blank());
        if (undone) mask -= writes_.hidden_before(*undone, tile, mask);
        if (!mask.empty()) work = work | (mask.bounds() + tile_origin(tile));
    }
    return {work.right, work.bottom};
}

Edit Switching::finish(Size size, Size at_least) {
    Edit edit;
    if (!stages_.empty() || at_least != Size{}) {
        edit.rearrangement =
            std::make_shared<Rearrangement>(Rearrangement{std::move(stages_), {}, at_least});
        if (at_least != Size{}) writes_.set_floor(at_least);
    }
    grow_to(size);
    if (size != before_.size()) {
        edit.diff.size = size;
        uncover(size, before_.size());
    }
    if (now_.blank() != before_.blank()) edit.diff.blank = now_.blank();

    Canvas old = before_;
    old.apply(edit.diff);
    DiffBuilder changes;
    for (const auto& [tile, mask] : changed_) {
        const TileMask shown = mask & old.cells_of(tile);
        if (!shown.empty())
            changes.add(tile, old.tile(tile).differences(now_.tile(tile), shown), now_.tile(tile));
    }
    Diff cells = std::move(changes).finish();
    edit.diff.fills = std::move(cells.fills);
    edit.diff.stencils = std::move(cells.stencils);
    return edit;
}

}  // namespace hanji::server
