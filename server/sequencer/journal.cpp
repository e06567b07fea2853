#include "server/sequencer/journal.hpp"

#include "common/drawing/table.hpp"
#include "common/log/log_reader.hpp"
#include "server/sequencer/stored_base.hpp"

namespace hanji::server {
namespace {

/// The end of the log, with its checksum.
Result<Position> end_of(Archive& archive) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    HANJI_ASSIGN(const auto newest, archive.checkpoint_at(std::numeric_limits<Seq>::max()));
    if (newest && newest->seq > last)
        return fail(ErrorKind::damaged, "entry {} is missing", last + 1);
    if (last == 0) return Position{};
    HANJI_ASSIGN(const auto page, archive.batches(last - 1, {}));
    if (page.empty()) return fail(ErrorKind::damaged, "entry {} is missing", last);
    return page.back().after;
}

}  // namespace

Result<Receipt> PreparedCommit::save_to(Store& store) && {
    const Seq seq = commit.batch ? commit.batch->after.seq : commit.after;
    if (checkpoint) commit.checkpoint = Checkpoint::of(*checkpoint, seq);
    if (base) save_base(*base, commit);
    HANJI_TRY(store.append(commit));
    return Receipt{commit.checkpoint ? commit.checkpoint->bytes.size() : 0, store.stored_bytes()};
}

Result<Journal> Journal::load(Archive& archive, const StoredState& state, JournalLimits limits,
                              RoomKinds kinds) {
    HANJI_ASSIGN(const Position end, end_of(archive));
    TilePool pool;
    HANJI_ASSIGN(RoomBase base, load_base(state, pool));
    HANJI_ASSIGN(const Moment moment, moment_at(archive, end.seq, pool));
    HANJI_ASSIGN(const auto checkpoint, archive.checkpoint_at(end.seq));
    if (base.main.seq > end.seq)
        return fail(ErrorKind::damaged, "entry {} is missing", end.seq + 1);

    const Seq edge = base.main.seq;
    Journal journal(limits, kinds,
                    std::make_unique<History>(limits.undo, std::move(base), moment.artwork),
                    moment.notes, end);
    HANJI_TRY(for_each_entry(archive, edge, end.seq, pool, [&](const Entry& entry) {
        journal.history_->replay(entry);
        journal.entry_.time = entry.time;
        return Result<>();
    }));
    journal.history_->fold_old_entries();
    journal.stored_base_seq_ = edge;
    if (checkpoint) {
        journal.checkpoint_seq_ = checkpoint->seq;
        journal.checkpoint_bytes_ = checkpoint->bytes.size();
    }
    // Count from the checkpoint before the newest, since the newest may be provisional. Otherwise a
    // room that is only ever opened briefly would never get a permanent checkpoint.
    HANJI_ASSIGN(const auto earlier,
                 archive.checkpoint_at(std::max<Seq>(journal.checkpoint_seq_, 1) - 1));
    constexpr std::size_t least_bytes_per_entry = 6;
    journal.since_checkpoint_ = (end.seq - (earlier ? earlier->seq : 0)) * least_bytes_per_entry;
    return journal;
}

bool Journal::is_batch_full() const {
    return batch_.entry_count() >= limits_.batch_entries ||
           batch_.bytes() + batch_effort_ >= limits_.batch_bytes;
}

Result<std::size_t> Journal::run(const Command& command, ClientRecord& client, Time now) {
    const NextEntry next = begin_entry(command, client.name, now);
    if (command.verb == Verb::say || command.verb == Verb::mark) {
        HANJI_TRY(add_note());
    } else {
        HANJI_ASSIGN(const Rules* rules, rules_.rules_for(command, history_->is_untouched()));
        if (auto ran = rules->run(next, client); !ran) {
            if (entry_.passed_step != 0) finish_entry(now);
            return fail(std::move(ran).error());
        }
    }
    return finish_entry(now);
}

Result<std::size_t> Journal::run(const RestorePlan& plan, ClientRecord& client, Time now) {
    HANJI_TRY(check_kind_of_room(plan.command()));
    const NextEntry next = begin_entry(plan.command(), client.name, now);
    HANJI_ASSIGN(ArtworkChange change, plan.change(history_->artwork()));
    next.write_step(client, std::move(change));
    return finish_entry(now);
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
    if (!due || now < *due) return false;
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
    entry_.author = author;
    entry_.rules_state.reset();
    entry_.step_author.clear();
    entry_.rearrangement.reset();
    entry_.change.reset();
    entry_.passed_step = 0;
    return {entry_, *history_, notes_.rules_state(), now, batch_start().checksum};
}

std::size_t Journal::finish_entry(Time now) {
    // A small correction of the clock does not make the recording run backwards. After a large one
    // it does, or one wrong date would stay on every later entry.
    constexpr Duration small_correction = std::chrono::seconds(10);
    const Time date = now + calendar_ahead_;
    if (date > entry_.time || date < entry_.time - small_correction) entry_.time = date;
    return record_entry();
}

std::size_t Journal::record_entry() {
    // The diff has the block's cells.
    entry_.command.block.reset();
    notes_.apply(entry_);
    if (entry_.rules_state) rules_.state_has_changed(entry_.rules_state);
    batch_.add(entry_);
    std::size_t tiles = entry_.change ? entry_.diff.effort() : 0;
    std::size_t stages = 0;
    entry_.for_each_edit([&](PlaneId, const Diff& diff, const Rearrangement* rearrangement) {
        tiles += diff.effort();
        if (rearrangement != nullptr) stages += rearrangement->stages.size();
    });
    if (entry_.change && !entry_.change->settings.empty())
        tiles += history_->artwork().settings().size() + canvas().tiles().area();
    batch_effort_ += tiles;
    // Reading and routing a diagram takes about as long as writing that many tiles.
    constexpr std::size_t effort_of_stage = 256;
    return tiles + effort_of_stage * stages;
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
// the undo window by more than an eighth of the window's length.
bool Journal::is_base_due() const {
    const Seq edge = history_->base_seq();
    return edge > stored_base_seq_ + 1 && edge - stored_base_seq_ > (seq() - edge) / 8;
}

PreparedCommit Journal::prepare_commit(bool closing) {
    PreparedCommit prepared{.commit = {.after = batch_start().seq}};
    if (batch_.entry_count() > 0) {
        prepared.commit.footprint = batch_.footprint();
        prepared.commit.format = batch_.format();
        since_checkpoint_ += prepared.commit.batch.emplace(batch_.seal()).bytes.size() +
                             std::exchange(batch_effort_, 0);
    }
    // Space checkpoints by at least twice their size, so that they do not outgrow the log.
    const bool due =
        since_checkpoint_ >= std::max(limits_.checkpoint_spacing, 2 * checkpoint_bytes_);
    if ((due || closing) && !has_checkpoint_here()) {
        prepared.checkpoint = moment();
        prepared.commit.checkpoint_is_provisional = !due;
        checkpoint_seq_ = seq();
        since_checkpoint_ = 0;
    }
    if (is_base_due()) {
        prepared.base = history_->base();
        stored_base_seq_ = prepared.base->main.seq;
    }
    return prepared;
}

void Journal::saved(Receipt receipt) {
    if (receipt.checkpoint_bytes > 0) checkpoint_bytes_ = receipt.checkpoint_bytes;
}

}  // namespace hanji::server
