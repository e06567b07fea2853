#include "server/history/history.hpp"

#include "common/artwork/commands.hpp"
#include "common/drawing/following.hpp"
#include "common/drawing/table.hpp"
#include "common/text/names.hpp"
#include "server/history/covers.hpp"
#include "server/history/memory_needs.hpp"
#include "server/history/room_switching.hpp"

namespace hanji::server {

namespace {

Result<ArtworkChange> fail_for_later_work(const Structure& structure, bool is_layer, LayerId id) {
    if (!is_layer) return fail("its frame has later work");
    const Layer* layer = structure.layer(id);
    return layer != nullptr ? fail("the layer {} has later work", layer->name)
                            : fail("its layer has later work, which undo can bring back");
}

}  // namespace

History::History(UndoWindow window, RoomBase base, Artwork artwork, MemoryBudget* budget)
    : window_(window),
      artwork_(std::move(artwork)),
      writes_(std::move(base)),
      untouched_(writes_.newest() == 0),
      memory_(budget, MemoryBudget::Use::editing,
              [this] { return weight() + bytes_held_by(artwork_); }) {}

void History::set_up(Entry& entry) {
    artwork_.apply(entry.diff, nullptr);
    writes_.start_from(entry);
    untouched_ = false;
    finish(entry, Effect::set_up, 0);
}

void History::write(Entry& entry, Seq step) {
    if (entry.diff.size)
        return write(entry, {{}, {{main_plane, std::move(entry.diff), entry.rearrangement}}}, step);
    artwork_.apply(entry.diff, nullptr);
    add_to_step(entry, step);
}

void History::write(const DotRun& run) {
    for (const auto& [place, value] : run.dots) artwork_.put(place, run.palette[value]);
    writes_.main().append(run);
    steps_.add_more(run.dots.size());
    fold_old_entries();
}

void History::write(Entry& entry, ArtworkChange change, Seq step) {
    shift_idle_planes(writes_, artwork_, change);
    cover_hidden_cells(writes_, artwork_, change);
    entry.take(artwork_.carry_out(std::move(change)));
    add_to_step(entry, step);
}

void History::add_to_step(Entry& entry, Seq step) {
    entry.effect = Effect::write;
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

void History::follow_others(Command& command, PlaneId plane, const std::string& author) const {
    const Writes* writes = writes_.find(plane);
    if (writes == nullptr) return;
    for (const LoggedStage& logged : writes->stages_from({command.hints.seen + 1})) {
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

bool History::has_slow_fold_ahead(std::size_t entries) const {
    const bool is_nearly_full =
        steps_.size() + entries > window_.steps || weight() >= window_.bytes / 16 * 15;
    return is_nearly_full &&
           !(writes_.main().are_oldest_small(entries) && writes_.others().empty());
}

void History::fold_old_entries() {
    const std::size_t before = weight();
    // The newest entry stays, however large, so that it can be undone.
    while ((steps_.size() > window_.steps || weight() > window_.bytes) && base_seq() + 1 < seq()) {
        writes_.fold_oldest();
        steps_.drop_if_oldest(base_seq());
    }
    folded_weight_ += before - weight();
}

Result<ArtworkChange> History::switch_entries(std::span<const Seq> entries, bool live) {
    RoomSwitch plan{.switch_stages = [&](Switching& it) { return it.set_applied(entries, live); }};
    if (!live) plan.undone_resizing = writes_.main().resizing_among(entries);
    const bool has_settings = writes_.set_live(entries, live, &plan.changed);
    if (const auto used = has_settings && !live ? writes_.addition_in_use(entries) : std::nullopt)
        return fail_for_later_work(artwork_.structure(), used->field == Field::layer_state,
                                   used->id);
    const SettingValues settings = has_settings ? writes_.settings() : SettingValues();
    const Structure switched = has_settings ? structure_of(settings) : Structure{{}, {}};
    const Structure& before = artwork_.structure();
    const Structure& after = has_settings ? switched : before;

    // A plane that comes back is read whole, since the picture has kept nothing of it.
    const auto read_if_back = [&](PlaneId id) {
        if (after.has(id) && !before.has(id)) add_to_region(plan.changed[id], canvas().bounds());
    };
    if (has_settings) {
        read_if_back(main_plane);
        for (const auto& [id, writes] : writes_.others()) read_if_back(id);
    }
    plan.plane_before = [&](PlaneId id) { return artwork_.plane(id); };
    HANJI_ASSIGN(ArtworkChange change, switch_planes(writes_, std::move(plan)));

    HANJI_TRY(after.check(change.size_after(artwork_.size())));
    if (!has_settings) return change;
    for (const PlaneId lost : planes_lost(artwork_, after, change)) {
        // With nothing drawn or moved since, the cells lay hidden before the step added the plane.
        if (live || !writes_.find(lost)->stages_from({entries.front() + 1}).empty())
            return fail_for_later_work(before, after.layer(lost.layer) == nullptr, lost.layer);
    }
    change.settings = difference(artwork_.settings(), settings);
    return change;
}

Result<> History::switch_step(Entry& entry, Steps::Step& step, bool live) {
    const std::vector<Seq> entries = writes_.main().entries_of_step(step.last_entry);
    writes_.main().set_floor_live(step.last_switch, false);
    writes_.append_empty();

    auto switched = memory_.watch([&] { return switch_entries(entries, live); });
    if (switched) {
        const auto reserved = memory_.reserve(bytes_needed_for(*switched, artwork_));
        if (!reserved) switched = fail(reserved.error());
    }
    if (!switched) {
        writes_.clear_newest();
        writes_.set_live(entries, !live, nullptr);
        writes_.main().set_floor_live(step.last_switch, true);
        if (switched.error().kind == ErrorKind::full) {
            writes_.drop_newest();
            return fail(switched.error());
        }
        Steps::pass_over(step);
        entry.diff.clear();
        entry.passed_step = step.id;
        finish(entry, Effect::note, 0);
        return fail("that step cannot be {0}ne, since {1}; the next {0} passes over it",
                    live ? "redo" : "undo", switched.error().message);
    }
    steps_.set_live(step, live);
    step.last_switch = seq();
    entry.take(artwork_.carry_out(*std::move(switched)));
    entry.step_author = Steps::author_of(step);
    finish(entry, live ? Effect::redo : Effect::undo, step.id);
    return {};
}

Steps::Step& History::step_of(Seq id) {
    Steps::Step* found = steps_.find(id);
    return found != nullptr ? *found : folded_steps_[id];
}

void History::adopt(const Entry& entry) {
    artwork_.apply(entry.diff, entry.change.get());
    replay(entry);
    fold_old_entries();
}

void History::replay_switch(const Entry& entry) {
    const bool live = entry.effect == Effect::redo;
    if (Steps::Step* in_window = steps_.find(entry.step)) steps_.set_live(*in_window, live);
    Steps::Step& step = step_of(entry.step);
    writes_.set_live(writes_.main().entries_of_step(step.last_entry), live, nullptr);
    writes_.main().set_floor_live(std::exchange(step.last_switch, entry.seq), false);
    writes_.append(entry, 0);
}

// Replaying folds nothing into the base, because a later entry may undo any of these steps.
void History::replay(const Entry& entry) {
    untouched_ = untouched_ && entry.effect == Effect::note;
    if (entry.effect == Effect::set_up) {
        writes_.start_from(entry);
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
