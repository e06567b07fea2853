#include "server/history/covers.hpp"

#include "common/artwork/commands.hpp"
#include "common/artwork/overlaying.hpp"
#include "common/drawing/line_change.hpp"

namespace hanji::server {
namespace {

Diff covers_of(const Writes& writes, Region uncovered, const Cell& blank) {
    for (auto& [tile, mask] : uncovered)
        mask -= writes.resolve(tile, mask, Tile(blank)).equal_to(blank);
    Diff covers;
    for_each_rect(uncovered, [&](Rect area) { covers.fills.push_back({area, blank}); });
    return covers;
}

void put_beneath(Diff covers, PlaneId plane, ArtworkChange& change) {
    if (covers.empty()) return;
    const auto edit = std::ranges::find(change.edits, plane, &PlaneEdit::plane);
    if (edit == change.edits.end()) return add_edit(change, plane, {std::move(covers)});
    if (!edit->rearrangement || edit->rearrangement->stages.empty()) {
        edit->diff.fills.insert(edit->diff.fills.begin(), covers.fills.begin(), covers.fills.end());
        return;
    }
    auto covered = std::make_shared<Rearrangement>(*edit->rearrangement);
    covered->stages.insert(covered->stages.begin(), {.writes = std::move(covers)});
    edit->rearrangement = std::move(covered);
}

}  // namespace

void shift_idle_planes(const RoomWrites& writes, const Artwork& before, ArtworkChange& change) {
    const PlaneEdit* main = change.edit_of(main_plane);
    if (writes.others().empty() || main == nullptr || !main->rearrangement) return;
    auto lines = std::make_shared<Rearrangement>();
    Canvas blank(before.size(), Cell::empty());
    for (const Stage& stage : main->rearrangement->stages) {
        if (!stage.changes_line()) continue;
        if (auto line = change_line(blank, stage.kind, stage.index)) {
            blank = std::move(line->canvas);
            lines->stages.push_back(std::move(line->stage));
        }
    }
    if (lines->stages.empty()) return;
    for (const auto& [id, other] : writes.others()) {
        if (change.edit_of(id) == nullptr && is_blank(before.plane(id)))
            add_edit(change, id, {{}, lines});
    }
}

void cover_hidden_cells(const RoomWrites& writes, const Artwork& before, ArtworkChange& change) {
    const Size size = change.size_after(before.size());
    if (size == before.size() && change.settings.empty()) return;
    const Structure after =
        change.settings.empty() ? before.structure() : structure_after(before, change);
    const auto cover = [&](PlaneId id, const Writes& hidden, const Cell& blank) {
        const PlaneEdit* edit = change.edit_of(id);
        if (edit != nullptr && !edit->diff.fills.empty() &&
            edit->diff.fills[0].area == Rect::of(size))
            return;
        Region uncovered;
        for_each_part_beyond(size, before.size(),
                             [&](Rect part) { add_to_region(uncovered, part); });
        // Deleting a row or column may bring cells in from beyond the new size.
        if (after.has(id) && !before.structure().has(id))
            add_to_region(uncovered, Rect::of(size | before.size()));
        put_beneath(covers_of(hidden, std::move(uncovered), blank), id, change);
    };
    const PlaneEdit* main = change.edit_of(main_plane);
    const Cell& old_blank = before.canvas().blank();
    cover(main_plane, writes.main(),
          main != nullptr ? main->diff.blank.value_or(old_blank) : old_blank);
    for (const auto& [id, other] : writes.others()) cover(id, other, Cell::empty());
}

}  // namespace hanji::server
