#include "server/history/history.hpp"

#include "common/drawing/following.hpp"
#include "common/drawing/table.hpp"
#include "common/text/names.hpp"
#include "server/history/switching.hpp"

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
    entry.effect = Effect::write;
    if (entry.diff.size) cover_hidden_cells(entry);
    canvas_.apply(entry.diff);
    untouched_ = false;
    Steps::Step* open = step == 0 ? nullptr : steps_.find(step);
    if (open != nullptr && open->open) {
        writes_.append(entry, std::exchange(open->last_entry, seq() + 1));
    } else {
        writes_.append(entry, 0);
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
    return switch_step(entry, *step, false);
}

Result<> History::redo(Entry& entry, UndoScope scope) {
    Steps::Step* step = steps_.next_to_redo(scope, entry.author);
    if (step == nullptr)
        return fail("there is nothing{} to redo", scope == UndoScope::mine ? " of yours" : "");
    return switch_step(entry, *step, true);
}

void History::note(Entry& entry) {
    entry.diff.clear();
    writes_.append_empty();
    finish(entry, Effect::note, 0);
}

void History::follow_others(Command& command, const std::string& author) const {
    for (const LoggedStage& logged : writes_.stages_from({command.hints.seen + 1})) {
        // An editor shows its own edits before the room has answered.
        if (logged.stage.reverses.seq != 0 || !is_same_person(logged.author, author))
            follow(command, logged.stage);
    }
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

Result<> History::switch_step(Entry& entry, Steps::Step& step, bool live) {
    Region region;
    const std::vector<Seq> entries = writes_.set_live(step.last_entry, live, &region);
    writes_.set_floor_live(step.last_switch, false);
    writes_.append_empty();

    Switching switching(writes_, canvas_, std::move(region));
    auto switched =
        switching.set_applied(entries, live).and_then([&] { return switching.finish(); });
    if (!switched) {
        writes_.clear_newest();
        writes_.set_live(step.last_entry, !live, nullptr);
        writes_.set_floor_live(step.last_switch, true);
        Steps::pass_over(step);
        entry.diff.clear();
        entry.passed_step = step.id;
        finish(entry, Effect::note, 0);
        return fail("that step cannot be {0}ne, since {1}; the next {0} passes over it",
                    live ? "redo" : "undo", switched.error().message);
    }
    steps_.set_live(step, live);
    step.last_switch = seq();
    entry.diff = std::move(switched->diff);
    entry.rearrangement = std::move(switched->rearrangement);
    entry.step_author = Steps::author_of(step);
    canvas_.apply(entry.diff);
    finish(entry, live ? Effect::redo : Effect::undo, step.id);
    return {};
}

// The area that growing adds must be blank, so write blanks over any cells that an earlier shrink
// hid there. Write only over those, so that undoing a shrink still restores the cells it cut off.
Diff History::covers_for_hidden_cells(const Diff& diff) const {
    const Size size = diff.size.value_or(canvas_.size());
    if (!diff.fills.empty() && diff.fills.front().area == Rect::of(size)) return {};
    Region uncovered;
    for_each_part_beyond(size, canvas_.size(), [&](Rect part) { add_to_region(uncovered, part); });
    const Cell blank = diff.blank.value_or(canvas_.blank());
    for (auto& [tile, mask] : uncovered)
        mask -= writes_.resolve(tile, mask, Tile(blank)).equal_to(blank);
    Diff covers;
    for_each_rect(uncovered, [&](Rect area) { covers.fills.push_back({area, blank}); });
    return covers;
}

void History::cover_hidden_cells(Entry& entry) const {
    Diff covers = covers_for_hidden_cells(entry.diff);
    if (covers.empty()) return;
    if (!entry.rearrangement || entry.rearrangement->stages.empty()) {
        entry.diff.fills.insert(entry.diff.fills.begin(), covers.fills.begin(), covers.fills.end());
        return;
    }
    auto covered = std::make_shared<Rearrangement>(*entry.rearrangement);
    covered->stages.insert(covered->stages.begin(), {.writes = std::move(covers)});
    entry.rearrangement = std::move(covered);
}

Steps::Step& History::step_of(Seq id) {
    Steps::Step* found = steps_.find(id);
    return found != nullptr ? *found : folded_steps_[id];
}

void History::adopt(const Entry& entry) {
    canvas_.apply(entry.diff);
    replay(entry);
    fold_old_entries();
}

void History::replay_switch(const Entry& entry) {
    const bool live = entry.effect == Effect::redo;
    if (Steps::Step* in_window = steps_.find(entry.step)) steps_.set_live(*in_window, live);
    Steps::Step& step = step_of(entry.step);
    writes_.set_live(step.last_entry, live, nullptr);
    writes_.set_floor_live(std::exchange(step.last_switch, entry.seq), false);
    writes_.append(entry, 0);
}

// Replaying folds nothing into the base, because a later entry may undo any of these steps.
void History::replay(const Entry& entry) {
    untouched_ = untouched_ && entry.effect == Effect::note;
    if (entry.effect == Effect::set_up) {
        Canvas canvas;
        canvas.apply(entry.diff);
        writes_.start_from(canvas);
    } else if (entry.effect == Effect::write && entry.step == entry.seq) {
        writes_.append(entry, 0);
        steps_.add(entry.seq, entry.author);
    } else if (entry.effect == Effect::write) {
        writes_.append(entry, std::exchange(step_of(entry.step).last_entry, entry.seq));
    } else if (entry.effect == Effect::note) {
        if (Steps::Step* step = steps_.find(entry.passed_step)) Steps::pass_over(*step);
        writes_.append_empty();
    } else {
        replay_switch(entry);
    }
    if (entry.effect == Effect::write && reaches_whole_room(entry.command)) {
        if (Steps::Step* step = steps_.find(entry.step)) step->reaches_room = true;
    }
}

}  // namespace hanji::server
