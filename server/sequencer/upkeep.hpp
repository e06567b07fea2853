#pragma once

#include "server/peer/job.hpp"
#include "server/sequencer/journal.hpp"

namespace hanji::server {

/// Stores what makes a room quick to read: checkpoints, the base of the undo window, and the
/// statistics. What is slow to work out is left to a job, and goes into a later commit, so that no
/// edit waits for it. It is left out if memory is short.
class Upkeep {
public:
    /// `counted` is the entry that the stored statistics reach.
    Upkeep(MemoryBudget* memory, Seq counted, std::function<void(Job)> start)
        : memory_(memory), start_(std::move(start)), counted_(counted) {}

    /// Whether it wants a commit, even without entries.
    bool wants_commit(const Journal& journal, bool closing) const;
    /// Adds its part to the commit that the journal has just prepared.
    void complete(PreparedCommit& prepared, Journal& journal, bool closing);
    /// That commit is durable.
    void saved(const Receipt& receipt);
    /// That commit has failed, so the jobs may be about entries that are gone.
    void start_afresh() {
        results_ = std::make_shared<Results>();
        due_count_.reset();
    }

private:
    /// Jobs leave them here.
    struct Results {
        Commit commit;
        bool is_summarising = false;
        bool is_counting = false;
    };

    void summarise(Summaries summaries);
    bool is_count_due(const Journal& journal);
    void count(Seq last);

    MemoryBudget* memory_;
    std::function<void(Job)> start_;
    std::shared_ptr<Results> results_ = std::make_shared<Results>();
    std::size_t checkpoint_bytes_ = 0;

    Seq counted_;
    /// It starts at 1, so that a room which is only ever opened briefly gets statistics too.
    std::size_t commits_until_count_ = 1;
    std::optional<Seq> due_count_;
};

}  // namespace hanji::server
