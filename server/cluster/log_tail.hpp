#pragma once

#include <deque>

#include "server/audience/audience.hpp"
#include "server/memory/memory_budget.hpp"

namespace hanji::server {

/// Keeps a follower's audience at the end of the log. The owner's batches are the quick way there.
/// The store is the truth: it fills gaps, and says what has been acknowledged anywhere.
class LogTail {
public:
    /// It holds up to `max_early_bytes` of the batches that come while a gap is being filled.
    LogTail(Audience& audience, std::size_t max_early_bytes, MemoryBudget* memory)
        : audience_(audience), max_early_bytes_(max_early_bytes), memory_(memory) {}

    /// Takes a batch from the owner. A large one is left for a job, which reads it from the store.
    void take(SealedBatch batch);
    /// Calls `then` once the audience has all that is in the store now. Calls share their reads.
    void catch_up(std::function<void()> then = {});
    /// The same, but it also checks that the store still has the log that the audience has.
    void check_and_catch_up(std::function<void()> then);
    /// A read that has failed waits for this.
    void try_again() { is_paused_ = false; }

    bool has_job() const;
    /// Call it only if has_job().
    Job take_job();

    /// Set once the audience cannot go on, as when the store has gone back to a backup.
    const std::optional<Error>& failure() const { return failure_; }

private:
    /// Reads that bring the audience to where the log ended at the first of them.
    struct Round {
        bool checks_head = false;
        std::optional<Seq> end;
        std::vector<std::function<void()>> waiting;
    };
    struct Page {
        Seq last_seq = 0;
        std::vector<Feed::Batch> batches;
        /// The room after them.
        Moment moment;
    };

    Position head() const { return audience_.feed().head(); }
    static Result<Page> read(Archive& archive, Position from, Moment moment, bool checks_head);
    Result<> take_page(const Page& page);
    void finish_read(const Result<Page>& page);
    /// False for a batch that the audience has. It must not begin beyond the head.
    Result<bool> is_next(Position before, Position after) const;
    Result<> append_early_batches();

    Audience& audience_;
    std::size_t max_early_bytes_;
    MemoryBudget* memory_;
    std::deque<SealedBatch> early_;
    std::size_t early_bytes_ = 0;
    std::optional<Round> round_;
    std::optional<Round> next_round_;
    bool is_reading_ = false;
    bool is_paused_ = false;
    std::optional<Error> failure_;
};

}  // namespace hanji::server
