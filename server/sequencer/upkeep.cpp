#include "server/sequencer/upkeep.hpp"

#include "common/log/stats_codec.hpp"
#include "server/store/stored_stats.hpp"

namespace hanji::server {

bool Upkeep::wants_commit(const Journal& journal, bool closing) const {
    return results_->commit.checkpoint || !results_->commit.state.empty() ||
           (closing && !results_->is_summarising && !journal.has_checkpoint_here());
}

void Upkeep::complete(PreparedCommit& prepared, Journal& journal, bool closing) {
    Commit results = std::exchange(results_->commit, {});
    prepared.commit.checkpoint = std::move(results.checkpoint);
    prepared.commit.checkpoint_is_provisional = results.checkpoint_is_provisional;
    prepared.commit.state.merge(results.state);
    if (prepared.commit.batch && is_count_due(journal)) due_count_ = journal.seq();

    // Summaries are stored one at a time, and in order.
    if (results_->is_summarising || prepared.commit.checkpoint) return;
    if (checkpoint_bytes_ > 0) journal.note_checkpoint(checkpoint_bytes_);
    prepared.summaries = journal.take_summaries(closing);
    if (prepared.summaries.are_large()) summarise(std::exchange(prepared.summaries, {}));
}

void Upkeep::saved(const Receipt& receipt) {
    if (receipt.checkpoint_bytes > 0) checkpoint_bytes_ = receipt.checkpoint_bytes;
    if (const auto last = std::exchange(due_count_, std::nullopt)) count(*last);
}

void Upkeep::summarise(Summaries summaries) {
    results_->is_summarising = true;
    start_({Job::Kind::long_computing, [results = results_, memory = memory_,
                                        summaries = std::move(summaries)](Archive&) mutable {
                auto made = std::make_shared<Commit>();
                std::ignore = MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
                    std::exchange(summaries, {}).add_to(*made);
                    return Result<>();
                });
                return [results, made] {
                    results->is_summarising = false;
                    made->state.merge(results->commit.state);
                    results->commit = std::move(*made);
                };
            }});
}

// Reading the log takes time mostly by the batch, so statistics fall due by the number of commits.
bool Upkeep::is_count_due(const Journal& journal) {
    constexpr std::size_t commits_between_counts = 8192;
    constexpr Seq least_entries = 8192;
    // Counting takes 8 bytes for each cell, which nobody may have asked for.
    constexpr std::int64_t most_cells = std::int64_t{2048} * 2048;
    if (--commits_until_count_ > 0) return false;
    commits_until_count_ = commits_between_counts;
    return !results_->is_counting && journal.seq() >= counted_ + least_entries &&
           journal.canvas().size().area() <= most_cells;
}

void Upkeep::count(Seq last) {
    results_->is_counting = true;
    counted_ = last;
    start_(
        {Job::Kind::long_reading, [results = results_, memory = memory_, last](Archive& archive) {
             auto packed = MemoryAccount(memory, MemoryBudget::Use::editing).watch([&] {
                 return pack_stats_at(archive, last);
             });
             return [results, packed = std::move(packed)] {
                 results->is_counting = false;
                 if (packed) save_stats(*packed, results->commit);
             };
         }});
}

}  // namespace hanji::server
