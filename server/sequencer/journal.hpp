#pragma once

#include <memory>

#include "common/log/batch_writer.hpp"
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
};

struct Receipt {
    /// 0 if none was due.
    std::size_t checkpoint_bytes = 0;
    std::size_t stored_bytes = 0;
};

/// A commit whose slow parts are still to be encoded, which any thread may do.
struct PreparedCommit {
    Commit commit;
    std::optional<Moment> checkpoint;
    std::optional<RoomBase> base;

    Result<Receipt> save_to(Store& store) &&;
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
    Position batch_start() const { return batch_.start(); }
    bool is_batch_full() const;
    /// Entries are dated `now` plus this.
    void set_calendar_ahead(Duration ahead) { calendar_ahead_ = ahead; }

    /// Carries out `command` as the next entry, and returns roughly the time that it took, in
    /// tiles. A refusal leaves the canvas alone, and makes no entry but that of a passed step.
    Result<std::size_t> run(const Command& command, ClientRecord& client, Time now);
    /// As run(), once the plan has read the log.
    Result<std::size_t> run(const RestorePlan& plan, ClientRecord& client, Time now);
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

    /// Takes the entries since the last commit. A room that is closing always gets a checkpoint.
    PreparedCommit prepare_commit(bool closing);
    void saved(Receipt receipt);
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
    std::size_t finish_entry(Time now);
    std::size_t record_entry();
    /// A chat line or a mark.
    Result<> add_note();
    bool is_base_due() const;

    JournalLimits limits_;
    std::unique_ptr<History> history_;
    Notes notes_;
    RulesInForce rules_;
    BatchWriter batch_;
    std::size_t batch_effort_ = 0;
    /// The newest entry. The object is reused to save allocations.
    Entry entry_;
    Duration calendar_ahead_{};

    Seq checkpoint_seq_ = 0;
    std::size_t checkpoint_bytes_ = 0;
    /// The cost of replaying the log since the last checkpoint: bytes read plus tiles written.
    std::size_t since_checkpoint_ = 0;
    Seq stored_base_seq_ = 0;
};

}  // namespace hanji::server
