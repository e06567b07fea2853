#include "server/history/history.hpp"

#include "common/drawing/table.hpp"

namespace hanji::server {

History::History(UndoWindow window, Base base, Canvas canvas)
    : window_(window),
      canvas_(std::move(canvas)),
      writes_(std::move(base)),
      untouched_(writes_.newest() == 0) {}

void History::set_up(Entry& entry) {
    canvas_.apply(entry.diff);
    writes_.start_from(canvas_);
    untouched_ = false;
    finish(entry, Effect::set_up, 0);
}

void History::write(Entry& entry, Seq step) {
    if (entry.diff.size) cover_hidden_cells(entry.diff);
    canvas_.apply(entry.diff);
    untouched_ = false;
    Steps::Step* open = step == 0 ? nullptr : steps_.find(step);
    if (open != nullptr && open->open) {
        writes_.append(entry.diff, std::exchange(open->last_entry, seq() + 1));
    } else {
        writes_.append(entry.diff, 0);
        open = &steps_.add(seq(), entry.author);
    }
    if (reaches_whole_room(entry.command)) open->reaches_room = true;
    finish(entry, Effect::write, open->id);
}

bool History::next_step_reaches_room(Verb direction, const std::string& author) {
    const Steps::Step* step = direction == Verb::undo
                                  ? steps_.next_to_undo(UndoScope::mine, author)
                                  : steps_.next_to_redo(UndoScope::mine, author);
    return step != nullptr && step->reaches_room;
}

Result<> History::undo(Entry& entry, UndoScope scope) {
    Steps::Step* step = steps_.next_to_undo(scope, entry.author);
    if (step == nullptr)
        return fail("there is nothing{} to undo", scope == UndoScope::mine ? " of yours" : "");
    switch_step(entry, *step, false);
    return {};
}

Result<> History::redo(Entry& entry, UndoScope scope) {
    Steps::Step* step = steps_.next_to_redo(scope, entry.author);
    if (step == nullptr)
        return fail("there is nothing{} to redo", scope == UndoScope::mine ? " of yours" : "");
    switch_step(entry, *step, true);
    return {};
}

void History::note(Entry& entry) {
    entry.diff.clear();
    writes_.append({}, 0);
    finish(entry, Effect::note, 0);
}

void History::finish(Entry& entry, Effect effect, Seq step) {
    entry.seq = seq();
    entry.effect = effect;
    entry.step = step;
    fold_old_entries();
}

void History::fold_old_entries() {
    // The newest entry stays, however large, so that it can be undone.
    while ((steps_.size() > window_.steps || writes_.weight() > window_.bytes) &&
           base().seq + 1 < seq()) {
        writes_.fold_oldest();
        steps_.drop_if_oldest(base().seq);
    }
}

void History::switch_step(Entry& entry, Steps::Step& step, bool live) {
    Region region;
    steps_.set_live(step, live);
    writes_.set_live(step.last_entry, live, region);

    Diff layout;
    if (writes_.blank() != canvas_.blank()) layout.blank = writes_.blank();
    if (writes_.size() != canvas_.size()) layout.size = writes_.size();
    for_each_part_beyond(writes_.size(), canvas_.size(),
                         [&](Rect part) { add_to_region(region, part); });
    canvas_.apply(layout);

    DiffBuilder changes;
    for (auto& [tile, mask] : region) {
        mask &= canvas_.cells_of(tile);
        if (mask.empty()) continue;
        const Tile cells = writes_.resolve(tile, mask, canvas_.tile(tile));
        changes.add(tile, canvas_.tile(tile).differences(cells, mask), cells);
    }
    entry.diff = std::move(changes).finish();
    canvas_.apply(entry.diff);
    entry.diff.blank = layout.blank;
    entry.diff.size = layout.size;
    entry.step_author = Steps::author_of(step);

    writes_.append({}, 0);
    finish(entry, live ? Effect::redo : Effect::undo, step.id);
}

// The area that growing adds must be blank, so write blanks over any cells that an earlier shrink
// hid there. Write only over those, so that undoing a shrink still restores the cells it cut off.
void History::cover_hidden_cells(Diff& diff) const {
    const Size size = diff.size.value_or(canvas_.size());
    if (!diff.fills.empty() && diff.fills.front().area == Rect::of(size)) return;
    Region uncovered;
    for_each_part_beyond(size, canvas_.size(), [&](Rect part) { add_to_region(uncovered, part); });
    const Cell blank = diff.blank.value_or(canvas_.blank());
    Diff covers;
    for (const auto& [tile, mask] : uncovered) {
        const TileMask hidden = mask - writes_.resolve(tile, mask, Tile(blank)).equal_to(blank);
        hidden.for_each_rect([&, origin = tile_origin(tile)](Rect area) {
            covers.fills.push_back({area + origin, blank});
            return true;
        });
    }
    diff.fills.insert(diff.fills.begin(), covers.fills.begin(), covers.fills.end());
}

Seq& History::last_entry_of(Seq step) {
    Steps::Step* found = steps_.find(step);
    return found != nullptr ? found->last_entry : folded_steps_[step];
}

void History::adopt(const Entry& entry) {
    canvas_.apply(entry.diff);
    replay(entry);
    fold_old_entries();
}

// Replaying folds nothing into the base, because a later entry may undo any of these steps.
void History::replay(const Entry& entry) {
    untouched_ = untouched_ && entry.effect == Effect::note;
    if (entry.effect == Effect::set_up) {
        Canvas canvas;
        canvas.apply(entry.diff);
        writes_.start_from(canvas);
    } else if (entry.effect == Effect::write && entry.step == entry.seq) {
        writes_.append(entry.diff, 0);
        steps_.add(entry.seq, entry.author);
    } else if (entry.effect == Effect::write) {
        writes_.append(entry.diff, std::exchange(last_entry_of(entry.step), entry.seq));
    } else {
        if (entry.effect != Effect::note) {
            const bool live = entry.effect == Effect::redo;
            if (Steps::Step* step = steps_.find(entry.step)) steps_.set_live(*step, live);
            Region ignored;
            writes_.set_live(last_entry_of(entry.step), live, ignored);
        }
        writes_.append({}, 0);
    }
    if (entry.effect == Effect::write && reaches_whole_room(entry.command)) {
        if (Steps::Step* step = steps_.find(entry.step)) step->reaches_room = true;
    }
}

}  // namespace hanji::server
