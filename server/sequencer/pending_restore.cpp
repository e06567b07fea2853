#include "server/sequencer/pending_restore.hpp"

#include "common/log/stoppable_archive.hpp"
#include "server/memory/memory_account.hpp"

namespace hanji::server {

std::optional<Job> PendingRestore::take_job(Seq durable, MemoryBudget* memory,
                                            std::function<void()> done) {
    if (!unread_ || unread_->needs() > durable) return std::nullopt;
    const auto read = [this, memory, done = std::move(done), stop = stop_.get_token(),
                       unread = *std::exchange(unread_, std::nullopt)](Archive& archive) {
        StoppableArchive log(archive, stop);
        const auto plan = std::make_shared<Result<RestorePlan>>(unread);
        const auto outcome = MemoryAccount(memory, MemoryBudget::Use::editing).watch([&] {
            return (*plan)->read(log);
        });
        if (!outcome) *plan = fail(outcome.error());
        return [this, done, stop, plan] {
            if (stop.stop_requested()) return;
            read_ = plan;
            done();
        };
    };
    return Job{Job::Kind::long_reading, read};
}

}  // namespace hanji::server
