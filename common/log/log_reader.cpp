#include "common/log/log_reader.hpp"

namespace hanji {

LogReader::LogReader(Archive& archive, Seq after, std::optional<Point> touching)
    : archive_(&archive), after_(after), touching_(touching) {}

LogReader::LogReader(Archive& archive, Seq after, TilePool& pool)
    : archive_(&archive), after_(after), batch_(pool) {}

Result<const Entry*> LogReader::next() {
    for (;;) {
        HANJI_ASSIGN(const bool found, batch_.next(entry_, touching_));
        if (found && entry_.seq > after_) return &entry_;
        if (found) continue;
        HANJI_ASSIGN(const bool more, open_next_batch());
        if (!more) return nullptr;
    }
}

Result<bool> LogReader::open_next_batch() {
    const Seq read = position_ ? position_->seq : after_;
    if (batches_read_ == page_.size()) {
        HANJI_ASSIGN(page_, archive_->batches(read, touching_));
        batches_read_ = 0;
        if (page_.empty()) return false;
    }
    SealedBatch& sealed = page_[batches_read_];
    if (sealed.before.seq > read && !touching_)
        return fail(ErrorKind::damaged, "entry {} is missing", read + 1);
    const bool overlaps = sealed.after.seq <= read || (position_ && sealed.before.seq < read);
    const bool adjoins = position_ && sealed.before.seq == read;
    if (overlaps || (adjoins && sealed.before != *position_)) {
        return fail(ErrorKind::damaged,
                    "entry {} is damaged: it does not follow from the entries before it", read + 1);
    }
    HANJI_TRY(batch_.open(sealed));
    std::string().swap(sealed.bytes);
    position_ = sealed.after;
    ++batches_read_;
    return true;
}

Result<> for_each_entry(Archive& archive, Seq after, Seq last,
                        const std::function<Result<>(const Entry&)>& visit) {
    TilePool pool;
    return for_each_entry(archive, after, last, pool, visit);
}

Result<> for_each_entry(Archive& archive, Seq after, Seq last, TilePool& pool,
                        const std::function<Result<>(const Entry&)>& visit) {
    LogReader reader(archive, after, pool);
    for (Seq seq = after; seq < last; ++seq) {
        HANJI_ASSIGN(const Entry* entry, reader.next());
        if (entry == nullptr) return fail(ErrorKind::damaged, "entry {} is missing", seq + 1);
        HANJI_TRY(visit(*entry));
    }
    return {};
}

Result<Moment> moment_at(Archive& archive, Seq seq) {
    TilePool pool;
    return moment_at(archive, seq, pool);
}

Result<Moment> moment_at(Archive& archive, Seq seq, TilePool& pool) {
    HANJI_ASSIGN(const Seq last, archive.last_seq());
    HANJI_TRY(check_within_log(seq, last));
    HANJI_ASSIGN(std::optional<Checkpoint> checkpoint, archive.checkpoint_at(seq));
    HANJI_ASSIGN(Moment moment, checkpoint ? checkpoint->unpack(pool) : Moment());
    const Seq after = checkpoint ? checkpoint->seq : 0;
    checkpoint.reset();
    HANJI_TRY(for_each_entry(archive, after, seq, pool, [&](const Entry& entry) {
        moment.apply(entry);
        return Result<>();
    }));
    return moment;
}

Result<Canvas> canvas_at(Archive& archive, Seq seq) {
    HANJI_ASSIGN(const Moment moment, moment_at(archive, seq));
    return moment.canvas();
}

}  // namespace hanji
