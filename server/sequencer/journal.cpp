#include "server/sequencer/journal.hpp"

#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"
#include "server/history/memory_needs.hpp"
#include "server/sequencer/stored_base.hpp"
#include "server/store/log_position.hpp"

namespace hanji::server {
namespace {

/// The end of the log, with its checksum.
Result<Position> end_of(Archive& archive) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    HANJI_ASSIGN(const auto newest, archive.checkpoint_at(std::numeric_limits<Seq>::max()));
    if (newest && newest->seq > last)
        return fail(ErrorKind::damaged, "entry {} is missing", last + 1);
    return position_after(archive, last);
}

}  // namespace

Result<Journal> Journal::load(Archive& archive, const StoredState& state, JournalLimits limits,
                              RoomKinds kinds) {
    HANJI_ASSIGN(const Position end, end_of(archive));
    TilePool pool;
    HANJI_ASSIGN(RoomBase base, load_base(state, pool));
    HANJI_ASSIGN(const Moment moment, moment_at(archive, end.seq, pool));
    if (base.main.seq > end.seq)
        return fail(ErrorKind::damaged, "entry {} is missing", end.seq + 1);

    const Seq edge = base.main.seq;
    Journal journal(
        limits, kinds,
        std::make_unique<History>(limits.undo, std::move(base), moment.artwork, limits.memory),
        moment.notes, end);
    HANJI_TRY(for_each_entry(archive, edge, end.seq, pool, [&](const Entry& entry) {
        journal.history_->replay(entry);
        journal.entry_.time = entry.time;
        return Result<>();
    }));
    journal.history_->fold_old_entries();
    journal.stored_base_seq_ = edge;
    HANJI_ASSIGN(auto checkpoint, archive.checkpoint_at(end.seq));
    if (checkpoint) {
        journal.checkpoint_seq_ = checkpoint->seq;
        journal.checkpoint_bytes_ = checkpoint->bytes.size();
    }
    checkpoint.reset();
    // Count from the checkpoint before the newest, since the newest may be provisional. Otherwise a
    // room that is only ever opened briefly would never get a permanent checkpoint.
    HANJI_ASSIGN(const auto earlier,
                 archive.checkpoint_at(std::max<Seq>(journal.checkpoint_seq_, 1) - 1));
    constexpr std::size_t least_bytes_per_entry = 6;
    journal.since_checkpoint_ = (end.seq - (earlier ? earlier->seq : 0)) * least_bytes_per_entry;
    return journal;
}

bool Journal::is_batch_full() const {
    return sealed_ || batch_.entry_count() >= limits_.batch_entries ||
           batch_.bytes() + batch_effort_ >= limits_.batch_bytes;
}

bool Journal::is_quick(const Command& command) const {
    constexpr std::array small_verbs = {Verb::put,   Verb::text,  Verb::inc,
                                        Verb::dec,   Verb::upper, Verb::lower,
                                        Verb::pixel, Verb::shade, Verb::say};
    constexpr std::size_t most_text_bytes = 256;
    // It follows the moves of each entry that its editor has not seen.
    constexpr Seq most_unseen = 1000;
    const EditorHints& hints = command.hints;
    return std::ranges::find(small_verbs, command.verb) != small_verbs.end() &&
           command.text.size() <= most_text_bytes && command.brush == Brush{} &&
           (hints.seen == 0 || hints.seen + most_unseen >= seq()) &&
           (hints.grow_to == Size{} || (hints.grow_to | canvas().size()) == canvas().size()) &&
           !history_->has_slow_fold_ahead();
}

Result<> Journal::run(const Command& command, Author& author, Time now) {
    const NextEntry next = begin_entry(command, author.name, now);
    Result<> ran;
    if (command.verb == Verb::say || command.verb == Verb::mark) {
        ran = add_note();
    } else {
        HANJI_ASSIGN(const Rules* rules, rules_.rules_for(command, history_->is_untouched()));
        ran = rules->run(next, author);
    }
    if (ran || entry_.passed_step != 0) finish_entry(now);
    forget_cells_of_entry();
    return ran;
}

Result<> Journal::run(const RestorePlan& plan, Author& author, Time now) {
    HANJI_TRY(check_kind_of_room(plan.command()));
    const NextEntry next = begin_entry(plan.command(), author.name, now);
    HANJI_ASSIGN(ArtworkChange change,
                 memory().watch([&] { return plan.change(history_->artwork()); }));
    HANJI_TRY(next.write_step(author, std::move(change)));
    finish_entry(now);
    forget_cells_of_entry();
    return {};
}

std::size_t Journal::most_repeats() const {
    const Command& command = entry_.command;
    const bool is_plain_put = command.verb == Verb::put && command.hints == EditorHints{} &&
                              command.brush == Brush{} && command.step_token == 0 &&
                              entry_.diff.fills.size() == 1;
    if (!is_plain_put || !history_->artwork().is_plain() || notes_.rules_state() ||
        batch_.entry_count() == 0 || is_batch_full())
        return 0;
    const std::size_t bytes_left = limits_.batch_bytes - batch_.bytes() - batch_effort_;
    return std::min(limits_.batch_entries - batch_.entry_count(),
                    (bytes_left - 1) / (BatchWriter::usual_dot_bytes + 1) + 1);
}

bool Journal::repeat_put(const DotRun& run, Author& author) {
    const std::size_t count = run.dots.size();
    if (history_->has_slow_fold_ahead(count) || !memory().reserve(count * bytes_per_entry))
        return false;
    history_->write(run);
    author.step = seq();
    batch_.add(run);
    batch_effort_ += count;
    return true;
}

void Journal::forget_cells_of_entry() {
    entry_.command.block.reset();
    entry_.rearrangement.reset();
    entry_.change.reset();
    if (!entry_.diff.stencils.empty()) entry_.diff = {};
}

Result<> Journal::check_kind_of_room(const Command& command) const {
    HANJI_TRY(rules_.rules_for(command, history_->is_untouched()));
    return {};
}

bool Journal::is_guarded(const Command& command, const std::string& author) const {
    if (reaches_whole_room(command)) return true;
    // Moving a mark changes what an owner's `restore` brings back.
    if (command.verb == Verb::mark)
        return std::ranges::count(notes_.marks(), command.text, &Mark::name) > 0;
    return (command.verb == Verb::undo || command.verb == Verb::redo) &&
           history_->next_step_reaches_room(command.verb, author);
}

bool Journal::keep_time(Time now, bool anyone_here) {
    const auto due = deadline(anyone_here);
    if (!due || now < *due || sealed_) return false;
    const Rules& rules = *rules_.present();
    rules.expire(begin_entry({}, rules.own_name(), now), rules_.is_after_outage(now));
    finish_entry(now);
    return true;
}

void Journal::adopt(const Entry& entry) {
    history_->adopt(entry);
    entry_ = entry;
    record_entry();
}

NextEntry Journal::begin_entry(const Command& command, const std::string& author, Time now) {
    entry_.command = command;
    if (entry_.author != author) entry_.author = author;
    entry_.rules_state.reset();
    entry_.step_author.clear();
    entry_.rearrangement.reset();
    entry_.change.reset();
    entry_.passed_step = 0;
    return {entry_, *history_, notes_.rules_state(), now, batch_start().checksum};
}

void Journal::finish_entry(Time now) {
    // A small correction of the clock does not make the recording run backwards. After a large one
    // it does, or one wrong date would stay on every later entry.
    constexpr Duration small_correction = std::chrono::seconds(10);
    const Time date = now + calendar_ahead_;
    if (date > entry_.time || date < entry_.time - small_correction) entry_.time = date;
    record_entry();
}

void Journal::record_entry() {
    // The diff has the block's cells.
    entry_.command.block.reset();
    notes_.apply(entry_);
    if (entry_.rules_state) rules_.state_has_changed(entry_.rules_state);
    batch_.add(entry_);
    batch_effort_ += entry_.diff.effort();
    if (!entry_.change) return;
    for (const PlaneEdit& edit : entry_.change->edits) batch_effort_ += edit.diff.effort();
    if (!entry_.change->settings.empty())
        batch_effort_ += history_->artwork().settings().size() + canvas().tiles().area();
}

Result<> Journal::add_note() {
    const Command& command = entry_.command;
    if (command.verb == Verb::mark && notes_.marks().size() >= Notes::max_marks &&
        !notes_.find(command.text, 0)) {
        return fail(ErrorKind::full, "a room has at most {} marks; use a name again",
                    Notes::max_marks);
    }
    return check_arguments(command).map([&] { history_->note(entry_); });
}

// Opening a room replays the log from the stored base. Store a new one when the old one lags behind
// the undo window by more than an eighth of the window's length, or of its memory.
bool Journal::is_base_due() const {
    constexpr std::size_t least_bytes = std::size_t{1} << 20;
    const Seq edge = history_->base_seq();
    return (edge > stored_base_seq_ + 1 && edge - stored_base_seq_ > (seq() - edge) / 8) ||
           history_->folded_weight() - folded_before_stored_base_ >
               std::max(history_->weight() / 8, least_bytes);
}

Commit Journal::seal_batch() {
    Commit commit{.after = batch_.start().seq};
    if (batch_.entry_count() == 0) return commit;
    commit.footprint = batch_.footprint();
    commit.format = batch_.format();
    since_checkpoint_ +=
        commit.batch.emplace(batch_.seal()).bytes.size() + std::exchange(batch_effort_, 0);
    return commit;
}

void Journal::seal_full_batch() {
    if (!sealed_ && is_batch_full()) sealed_ = seal_batch();
}

PreparedCommit Journal::prepare_commit() {
    return {.commit = sealed_ ? *std::exchange(sealed_, std::nullopt) : seal_batch(),
            .memory = memory().take_reservations()};
}

Summaries Journal::take_summaries(bool closing) {
    Summaries summaries;
    // Space checkpoints by at least twice their size, so that they do not outgrow the log.
    const bool due =
        since_checkpoint_ >= std::max(limits_.checkpoint_spacing, 2 * checkpoint_bytes_);
    if ((due || closing) && !has_checkpoint_here()) {
        summaries = {moment(), checkpoint_seq_ = seq(), !due};
        since_checkpoint_ = 0;
    }
    if (is_base_due()) {
        summaries.base = history_->base();
        stored_base_seq_ = history_->base_seq();
        folded_before_stored_base_ = history_->folded_weight();
    }
    return summaries;
}

Result<> Journal::save_to(Store& store, bool closing) {
    PreparedCommit prepared = prepare_commit();
    prepared.summaries = take_summaries(closing);
    HANJI_ASSIGN(const Receipt receipt, std::move(prepared).save_to(store));
    if (receipt.checkpoint_bytes > 0) note_checkpoint(receipt.checkpoint_bytes);
    return {};
}

}  // namespace hanji::server
