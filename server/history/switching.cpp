#include "server/history/switching.hpp"

#include <algorithm>

#include "server/history/reversal.hpp"

namespace hanji::server {

Switching::Switching(Writes& writes, const Canvas& before, Region changed, bool keeps_size)
    : writes_(writes),
      before_(before),
      now_(before),
      kept_size_(keeps_size ? std::optional(before.size()) : std::nullopt),
      changed_(std::move(changed)) {
    now_.apply(Diff{.blank = writes.blank()});
    writes.read(changed_, now_);
    const Size size = kept_size_.value_or(writes.size());
    for_each_part_beyond(before.size(), size,
                         [&](Rect cut) { difference(before, now_, cut).add_to(switched_); });
    grow_to(size);
}

void Switching::grow_to(Size size) {
    const Size old = now_.size();
    if ((old | size) == old) return;
    now_.resize(old | size);
    // Only what would show is read, since the two sizes together may be far larger than either.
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

Result<> Switching::reverse(StageId id) {
    HANJI_ASSIGN(std::vector<Stage> stages, reversal_of(*writes_.find(id), writes_, now_));
    for (Stage& stage : stages) {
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
        if (kept_size_) kept_size_ = stage.size_after(*kept_size_);
        stages_.push_back(std::move(stage));
    }
    return {};
}

Result<> Switching::set_applied(std::span<const Seq> entries, bool applied) {
    if (writes_.stages_from({entries.empty() ? writes_.newest() : entries.front()}).empty())
        return {};
    std::vector<StageId> due;
    for (const Seq entry : entries) add_due(entry, applied, due);
    std::ranges::sort(due, std::greater());
    for (const StageId id : due) {
        // Without the room that was made for it, typing can be undone but not redone.
        const bool may_stay = !applied && writes_.find(id)->stage.is_optional;
        if (auto reversed = reverse(id); !reversed && !may_stay) return reversed;
    }
    return {};
}

void Switching::set_applied_where_possible(std::span<const std::pair<Seq, bool>> entries) {
    std::vector<StageId> due;
    for (const auto& [entry, applied] : entries) add_due(entry, applied, due);
    std::ranges::sort(due, std::greater());
    for (const StageId id : due) std::ignore = reverse(id);
}

Size Switching::size_of_work_beyond(Size size) const {
    Region beyond;
    for_each_part_beyond(now_.size(), size, [&](Rect part) { add_to_region(beyond, part); });
    Rect work;
    for (auto& [tile, mask] : beyond) {
        if (const auto own = switched_.find(tile); own != switched_.end()) mask -= own->second;
        mask -= now_.tile(tile).equal_to(now_.blank());
        mask -= now_.tile(tile).equal_to(before_.blank());
        if (!mask.empty()) work = work | (mask.bounds() + tile_origin(tile));
    }
    return {work.right, work.bottom};
}

Result<Edit> Switching::finish() {
    Edit edit;
    Size size = kept_size_.value_or(writes_.size());
    const Size work = size_of_work_beyond(size);
    if (!stages_.empty() || work != Size{}) {
        edit.rearrangement =
            std::make_shared<Rearrangement>(Rearrangement{std::move(stages_), {}, work});
        if (work != Size{}) writes_.set_floor(work);
        size = size | work;
    }
    HANJI_TRY(canvas_size(size.width, size.height));
    grow_to(size);
    if (size != before_.size()) {
        edit.diff.size = size;
        Region uncovered;
        for_each_part_beyond(size, before_.size(),
                             [&](Rect part) { add_to_region(uncovered, part); });
        writes_.read(uncovered, now_);
        for (const auto& [tile, mask] : uncovered) changed_[tile] |= mask;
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
