#pragma once

#include <memory>

#include "common/log/batch_writer.hpp"
#include "server/sequencer/prepared_commit.hpp"
#include "server/sequencer/restore_plan.hpp"
#include "server/sequencer/rules_in_force.hpp"

namespace hanji::server {

struct JournalLimits {
    UndoWindow undo;
    /// A batch takes no more entries once it has either.
    std::size_t batch_entries = 16'384;
    std::size_t batch_bytes = std::size_t{256} * 1024;
    /// The least log between two checkpoints, in bytes.
    std::size_t checkpoint_spacing = std::size_t{128} * 1024;
    /// Null for no limit. It must outlast the journal.
    MemoryBudget* memory = nullptr;
};

/// Turns commands into entries, and entries into commits. It runs ahead of the store.
class Journal {
public:
    /// Costs no more than the undo window, however long the log is.
    static Result<Journal> load(Archive& archive, const StoredState& state, JournalLimits limits,
                                RoomKinds kinds);

    const Canvas& canvas() const { return history_->canvas(); }
    Moment moment() const { return {history_->artwork(), notes_}; }
    Seq seq() const { return history_->seq(); }
    /// Where the entries that no commit has taken yet begin.
    Position batch_start() const { return sealed_ ? sealed_->batch->before : batch_.start(); }
    bool is_batch_full() const;
    /// Entries are dated `now` plus this.
    void set_calendar_ahead(Duration ahead) { calendar_ahead_ = ahead; }

    /// Whether the command is sure to take only microseconds.
    bool is_quick(const Command& command) const;
    /// Carries out `command` as the next entry. A refusal leaves the canvas alone, and makes no
    /// entry but that of a passed step.
    Result<> run(const Command& command, Author& author, Time now);
    /// How often repeat_put() may run the command that has just run. It is 0 but for a `put` with
    /// nothing special about it.
    std::size_t most_repeats() const;
    /// Runs it again with other places and glyphs. That does what run() would in a fraction of the
    /// time. Returns false, and does nothing, if they need run().
    bool repeat_put(const DotRun& run, Author& author);
    /// As run(), once the plan has read the log.
    Result<> run(const RestorePlan& plan, Author& author, Time now);
    MemoryAccount& memory() { return history_->memory(); }
    /// Whether the room's kind takes the command at all. run() checks this too.
    Result<> check_kind_of_room(const Command& command) const;
    /// Whether the command would do what a protected room keeps to its owners.
    bool is_guarded(const Command& command, const std::string& author) const;
    /// When keep_time() will have something to do.
    std::optional<Time> deadline(bool anyone_here) const { return rules_.deadline(anyone_here); }
    /// Lets the rules make their own entry if it is due, and returns whether they have.
    bool keep_time(Time now, bool anyone_here);

    /// Takes in an entry of another room as the next of this one.
    void adopt(const Entry& entry);

    /// Does the slow part of prepare_commit() now, if the batch is full.
    void seal_full_batch();
    /// Takes the entries since the last commit.
    PreparedCommit prepare_commit();
    /// The summaries that are due. Call it just after prepare_commit(). A room that is closing
    /// always gets a checkpoint.
    Summaries take_summaries(bool closing);
    /// Does both, and stores the commit.
    Result<> save_to(Store& store, bool closing);
    /// The size of the newest checkpoint decides when the next is due.
    void note_checkpoint(std::size_t bytes) { checkpoint_bytes_ = bytes; }
    bool has_checkpoint_here() const { return checkpoint_seq_ == seq(); }

private:
    Journal(JournalLimits limits, RoomKinds kinds, std::unique_ptr<History> history, Notes notes,
            Position position)
        : limits_(limits),
          history_(std::move(history)),
          notes_(std::move(notes)),
          rules_(kinds, notes_.rules_state()),
          batch_(position) {}

    NextEntry begin_entry(const Command& command, const std::string& author, Time now);
    /// Dates the entry, and records it.
    void finish_entry(Time now);
    void record_entry();
    /// Frees them, since they may be large and `entry_` may be their last owner.
    void forget_cells_of_entry();
    Commit seal_batch();
    /// A chat line or a mark.
    Result<> add_note();
    bool is_base_due() const;

    JournalLimits limits_;
    std::unique_ptr<History> history_;
    Notes notes_;
    RulesInForce rules_;
    BatchWriter batch_;
    /// The tiles that replaying the batch writes.
    std::size_t batch_effort_ = 0;
    std::optional<Commit> sealed_;
    /// The newest entry. The object is reused to save allocations.
    Entry entry_;
    Duration calendar_ahead_{};

    Seq checkpoint_seq_ = 0;
    std::size_t checkpoint_bytes_ = 0;
    /// The cost of replaying the log since the last checkpoint: bytes read plus tiles written.
    std::size_t since_checkpoint_ = 0;
    Seq stored_base_seq_ = 0;
    std::size_t folded_before_stored_base_ = 0;
};

}  // namespace hanji::server
