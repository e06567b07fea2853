#pragma once

#include <stop_token>

#include "server/memory/memory_budget.hpp"
#include "server/peer/job.hpp"
#include "server/sequencer/restore_plan.hpp"

namespace hanji::server {

/// The `restore` or `revert` that a connection's later commands wait for. Destroying it stops its
/// reading of the log.
class PendingRestore {
public:
    using Plan = std::shared_ptr<const Result<RestorePlan>>;

    explicit PendingRestore(RestorePlan plan) : unread_(std::move(plan)) {}
    PendingRestore(const PendingRestore&) = delete;
    PendingRestore& operator=(const PendingRestore&) = delete;
    ~PendingRestore() { stop_.request_stop(); }

    /// Gives the job once, when the log is durable far enough. Unless this has been destroyed by
    /// then, `done` is called when the job has ended.
    std::optional<Job> take_job(Seq durable, MemoryBudget* memory, std::function<void()> done);
    /// Null until then.
    const Plan& plan() const { return read_; }

private:
    std::optional<RestorePlan> unread_;
    Plan read_;
    std::stop_source stop_;
};

}  // namespace hanji::server
