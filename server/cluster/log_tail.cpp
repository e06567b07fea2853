#include "server/cluster/log_tail.hpp"

#include "common/log/batch_reader.hpp"

namespace hanji::server {
namespace {

/// Clients that come back find out what is missing.
auto another_log() {
    return fail(ErrorKind::fenced, "the database has gone back to an earlier state of the room");
}

}  // namespace

void LogTail::take(SealedBatch batch) {
    if (failure_) return;
    early_bytes_ += batch.bytes.size();
    early_.push_back(std::move(batch));
    if (const auto appended = append_early_batches(); !appended) failure_ = appended.error();
    if (!early_.empty()) catch_up();
    for (; early_bytes_ > max_early_bytes_; early_.pop_front())
        early_bytes_ -= early_.front().bytes.size();
}

Result<> LogTail::append_early_batches() {
    for (; !early_.empty() && early_.front().before.seq <= head().seq; early_.pop_front()) {
        HANJI_TRY(append(early_.front()));
        early_bytes_ -= early_.front().bytes.size();
    }
    return {};
}

Result<> LogTail::append(const SealedBatch& batch) {
    if (batch.after.seq < head().seq || batch.after == head()) return {};
    if (batch.before != head()) return another_log();
    Moment moment = audience_.feed().moment();
    HANJI_TRY(for_each_entry(batch, [&](const Entry& entry) {
        moment.apply(entry);
        return Result<>();
    }));
    audience_.append(batch.after, packet_of(batch), std::move(moment));
    return {};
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
    // The store must reach the end of the round, or it has lost what an earlier read has seen.
    return [this, from = head().seq, least = round_->end.value_or(0),
            checks_head = round_->checks_head](Archive& archive) {
        auto page = read(archive, from, checks_head);
        if (page && page->last_seq < least) page = another_log();
        return [this, page = std::move(page)] { finish_read(page); };
    };
}

Result<LogTail::Page> LogTail::read(Archive& archive, Seq from, bool checks_head) {
    Page page;
    HANJI_ASSIGN(page.last_seq, archive.last_seq());
    if (page.last_seq < from) return another_log();
    // A batch's checksum vouches for the whole log up to it.
    const Seq after = checks_head && from > 0 ? from - 1 : from;
    if (page.last_seq == after) return page;
    HANJI_ASSIGN(page.batches, archive.batches(after, {}));
    if (page.batches.empty()) return another_log();
    return page;
}

Result<> LogTail::take_page(const Page& page) {
    for (const SealedBatch& batch : page.batches) HANJI_TRY(append(batch));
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
