#include "server/cluster/log_tail.hpp"

#include "common/log/batch_reader.hpp"
#include "server/memory/memory_account.hpp"

namespace hanji::server {
namespace {

/// Clients that come back find out what is missing.
auto another_log() {
    return fail(ErrorKind::fenced, "the database has gone back to an earlier state of the room");
}

}  // namespace

void LogTail::take(SealedBatch batch) {
    constexpr std::size_t most_quick_bytes = std::size_t{512} * 1024;
    if (failure_) return;
    if (batch.bytes.size() > most_quick_bytes) return catch_up();
    early_bytes_ += batch.bytes.size();
    early_.push_back(std::move(batch));
    if (const auto appended = append_early_batches(); !appended) failure_ = appended.error();
    if (!early_.empty()) catch_up();
    for (; early_bytes_ > max_early_bytes_; early_.pop_front())
        early_bytes_ -= early_.front().bytes.size();
}

Result<> LogTail::append_early_batches() {
    for (; !early_.empty() && early_.front().before.seq <= head().seq; early_.pop_front()) {
        SealedBatch& batch = early_.front();
        HANJI_ASSIGN(const bool is_new, is_next(batch.before, batch.after));
        early_bytes_ -= batch.bytes.size();
        if (!is_new) continue;
        Moment moment = audience_.feed().moment();
        HANJI_TRY(apply(batch, moment));
        const Position after = batch.after;
        audience_.append(after, packet_of(std::move(batch)), std::move(moment));
    }
    return {};
}

Result<bool> LogTail::is_next(Position before, Position after) const {
    if (after.seq < head().seq || after == head()) return false;
    if (before != head()) return another_log();
    return true;
}

void LogTail::catch_up(std::function<void()> then) {
    // A read that has begun may have missed a commit, so this waits for the next.
    if (!next_round_) next_round_ = Round{};
    if (then) next_round_->waiting.push_back(std::move(then));
}

void LogTail::check_and_catch_up(std::function<void()> then) {
    catch_up(std::move(then));
    next_round_->checks_head = true;
    try_again();
}

bool LogTail::has_job() const {
    return (round_ || next_round_) && !is_reading_ && !is_paused_ && !failure_;
}

Job LogTail::take_job() {
    if (!round_) round_ = std::exchange(next_round_, std::nullopt);
    is_reading_ = true;
    return {Job::Kind::reading,
            [this, memory = memory_, from = head(), moment = audience_.feed().moment(),
             least = round_->end.value_or(0), checks_head = round_->checks_head](Archive& archive) {
                auto page = MemoryAccount(memory, MemoryBudget::Use::reading).watch([&] {
                    return read(archive, from, moment, checks_head);
                });
                // A store that ends before the round does has lost what an earlier read saw.
                if (page && page->last_seq < least) page = another_log();
                return [this, page = std::move(page)] { finish_read(page); };
            }};
}

Result<LogTail::Page> LogTail::read(Archive& archive, Position from, Moment moment,
                                    bool checks_head) {
    Page page{.moment = std::move(moment)};
    HANJI_ASSIGN(page.last_seq, archive.last_seq());
    if (page.last_seq < from.seq) return another_log();
    // A batch's checksum vouches for the whole log up to it.
    const Seq after = checks_head && from.seq > 0 ? from.seq - 1 : from.seq;
    if (page.last_seq == after) return page;
    HANJI_ASSIGN(auto batches, archive.batches(after, {}));
    if (batches.empty()) return another_log();
    for (SealedBatch& batch : batches) {
        if (batch.after == from) continue;
        if (batch.before != std::exchange(from, batch.after)) return another_log();
        HANJI_TRY(apply(batch, page.moment));
        page.batches.push_back(Feed::Batch::of(std::move(batch)));
    }
    return page;
}

Result<> LogTail::take_page(const Page& page) {
    // The owner's batches may have come meanwhile. Nobody sees the moment before the last is in.
    for (const Feed::Batch& batch : page.batches) {
        HANJI_ASSIGN(const bool is_new, is_next(batch.before, batch.after));
        if (is_new) audience_.append(batch.after, batch.packet, page.moment);
    }
    return append_early_batches();
}

void LogTail::finish_read(const Result<Page>& page) {
    is_reading_ = false;
    if (const auto taken = page.and_then([&](const Page& read) { return take_page(read); });
        !taken) {
        is_paused_ = true;
        if (taken.error().kind != ErrorKind::unavailable) failure_ = taken.error();
        return;
    }
    round_->checks_head = false;
    if (!round_->end) round_->end = page->last_seq;
    if (head().seq < *round_->end) return;
    const Round round = *std::exchange(round_, std::nullopt);
    for (const auto& then : round.waiting) then();
}

}  // namespace hanji::server
