#include "server/store/memory_store.hpp"

#include "server/store/stored_stats.hpp"

namespace hanji::server {

Result<Seq> MemoryStore::last_seq() {
    const std::scoped_lock lock(mutex_);
    return rows_.empty() ? 0 : rows_.rbegin()->first;
}

Result<std::vector<SealedBatch>> MemoryStore::batches(Seq after, std::optional<Point> touching) {
    const std::scoped_lock lock(mutex_);
    std::vector<SealedBatch> page;
    std::size_t bytes = 0;
    for (auto row = rows_.upper_bound(after);
         row != rows_.end() && bytes < page_bytes && page.size() < page_batches; ++row) {
        if (touching && !row->second.footprint.may_contain(*touching)) continue;
        bytes += page.emplace_back(row->second.batch).bytes.size();
    }
    return page;
}

Result<std::optional<Checkpoint>> MemoryStore::checkpoint_at(Seq seq) {
    const std::scoped_lock lock(mutex_);
    const auto later = checkpoints_.upper_bound(seq);
    if (later == checkpoints_.begin()) return std::nullopt;
    return std::prev(later)->second;
}

std::optional<PackedStats> MemoryStore::stats_at(Seq seq) {
    const std::scoped_lock lock(mutex_);
    const auto stored = state_.find(stats_key);
    return stored != state_.end() ? load_stats(stored->second, seq) : std::nullopt;
}

Result<> MemoryStore::append(const Commit& commit) {
    HANJI_ASSIGN(const Seq last, last_seq());
    if (last != commit.after)
        return fail(ErrorKind::fenced, "the log ends at entry {}, not {}", last, commit.after);
    const std::scoped_lock lock(mutex_);
    if (commit.batch) {
        rows_.emplace(commit.batch->after.seq, Row{*commit.batch, commit.footprint});
        stored_bytes_ += commit.batch->bytes.size();
    }
    if (commit.checkpoint) {
        if (std::exchange(is_newest_provisional_, commit.checkpoint_is_provisional))
            checkpoints_.erase(std::prev(checkpoints_.end()));
        checkpoints_[commit.checkpoint->seq] = *commit.checkpoint;
    }
    for (const auto& [key, value] : commit.state) {
        if (value) state_[key] = *value;
        if (!value) state_.erase(key);
    }
    return {};
}

}  // namespace hanji::server
