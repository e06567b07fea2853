#include "common/log/salvage.hpp"

#include <set>

#include "common/artwork/commands.hpp"
#include "common/log/batch_reader.hpp"

namespace hanji {
namespace {

constexpr Seq beyond_any_log = Seq{1} << 40;
/// A damaged batch may claim to end anywhere. Reading skips at most this many entries on its word.
constexpr Seq most_skipped_entries = Seq{256} * 1024;

Result<std::vector<Entry>> entries_of(const SealedBatch& batch) {
    std::vector<Entry> entries;
    HANJI_TRY(for_each_entry(batch, [&](const Entry& entry) {
        entries.push_back(entry);
        return Result<>();
    }));
    return entries;
}

/// Without its stages, since what they have moved may be among what is lost.
ArtworkChange plain_writes_of(const Entry& entry) {
    ArtworkChange change{entry.change ? entry.change->settings : std::vector<Setting>()};
    entry.for_each_edit([&](PlaneId plane, const Diff& diff, const Rearrangement*) {
        add_edit(change, plane, {diff});
    });
    return change;
}

class Salvager {
public:
    Salvager(Archive& archive, const std::function<Result<>(const Entry&)>& keep)
        : archive_(archive), keep_(keep) {}

    Result<Salvaged> run() {
        for (Seq limit = beyond_any_log; limit > 0;) {
            const auto checkpoint = archive_.checkpoint_at(limit).value_or(std::nullopt);
            if (!checkpoint || checkpoint->seq == 0 || checkpoint->seq > limit) break;
            limit = *checkpoints_.insert(checkpoint->seq).first - 1;
        }
        // Skip unreadable stretches in growing strides, until a read succeeds again.
        for (Seq after = 0, stride = 1; after < beyond_any_log;) {
            const auto page = archive_.batches(after, {});
            if (page && page->empty()) break;
            ends_unreadable_ = !page;
            const Seq before = after;
            for (const SealedBatch& batch : page.value_or(std::vector<SealedBatch>())) {
                HANJI_TRY(take(batch));
                after = std::max(
                    {after, read_, std::min(batch.after.seq, after + most_skipped_entries)});
            }
            stride = after > before ? 1 : stride + stride / 4 + 1;
            if (after == before) after += stride;
            if (page) last_seen_ = std::max(last_seen_, after);
        }
        HANJI_TRY(repair_up_to(beyond_any_log));
        if (last_seen_ > read_ || ends_unreadable_)
            result_.remarks.push_back(fmt::format("what followed entry {} is lost", read_));
        return result_;
    }

private:
    Result<> take(const SealedBatch& batch) {
        auto entries = entries_of(batch);
        if (!entries || batch.before.seq < read_) return {};
        HANJI_TRY(repair_up_to(batch.before.seq));
        skip_to(batch.before.seq);
        for (Entry& entry : *entries) HANJI_TRY(add(std::move(entry)));
        read_ = batch.after.seq;
        return {};
    }

    void skip_to(Seq seq) {
        if (seq <= read_) return;
        result_.remarks.push_back(fmt::format("entries {} to {} are lost", read_ + 1, seq));
        has_gap_ = true;
        read_ = seq;
    }

    Result<> repair_up_to(Seq limit) {
        while (!checkpoints_.empty() && *checkpoints_.begin() <= limit) {
            const Seq seq = checkpoints_.extract(checkpoints_.begin()).value();
            if (seq < read_ || (seq == read_ && !has_gap_)) continue;
            const auto moment =
                archive_.checkpoint_at(seq).value_or(std::nullopt).value_or(Checkpoint{}).unpack();
            if (!moment) continue;
            skip_to(seq);
            if (moment->artwork == artwork_) continue;
            result_.remarks.push_back(
                fmt::format("the checkpoint at entry {} has brought back what they drew", seq));
            Entry repair{
                .author = "recover",
                .command = make_command(Verb::paste, {Point{}}),
                .rules_state = moment->notes.rules_state(),
                .change = std::make_shared<ArtworkChange>(replacement(artwork_, moment->artwork))};
            HANJI_TRY(add(std::move(repair)));
        }
        return {};
    }

    Result<> add(Entry entry) {
        entry.seq = ++result_.entries;
        if (has_gap_) entry.passed_step = 0;
        if (has_gap_ && entry.effect != Effect::note) {
            entry.effect = Effect::write;
            entry.step = entry.seq;
            entry.step_author.clear();
            entry.take(artwork_.carry_out(plain_writes_of(entry)));
            // A revert names a SEQ, which renumbering has made wrong, so record it as a paste.
            if (entry.command.verb == Verb::revert)
                entry.command = make_command(Verb::paste, {Point{}});
        } else {
            artwork_.apply(entry.diff, entry.change.get());
        }
        return keep_(entry);
    }

    Archive& archive_;
    const std::function<Result<>(const Entry&)>& keep_;
    std::set<Seq> checkpoints_;
    Artwork artwork_;
    /// In the old numbering.
    Seq read_ = 0;
    Seq last_seen_ = 0;
    bool has_gap_ = false;
    bool ends_unreadable_ = false;
    Salvaged result_;
};

}  // namespace

Result<Salvaged> salvage(Archive& archive, const std::function<Result<>(const Entry&)>& keep) {
    return Salvager(archive, keep).run();
}

}  // namespace hanji
