#include "common/log/edit_stats.hpp"

#include <algorithm>

#include "common/log/log_reader.hpp"
#include "common/log/stats_codec.hpp"
#include "common/text/names.hpp"

namespace hanji {

EditStats::EditStats(Seq seq, Artwork artwork, std::vector<Author> authors, Activity activity,
                     std::map<PlaneId, PlaneStats> planes)
    : seq_(seq),
      artwork_(std::move(artwork)),
      planes_(std::move(planes)),
      authors_(std::move(authors)),
      edits_by_second_(std::move(activity)) {
    for (std::uint32_t index = 0; const Author& author : authors_)
        author_indices_.emplace(person_key(author.name), index++);
}

Result<> EditStats::extend(Archive& archive, Seq last) {
    // Damaged statistics are no error: they are worked out from the log instead.
    if (const auto packed = seq_ == 0 && last > 0 ? archive.stats_at(last) : std::nullopt;
        packed && packed->seq <= last)
        *this = unpack(*packed).value_or(EditStats());
    return for_each_entry(archive, seq_, last, [&](const Entry& entry) {
        add(entry);
        return Result<>();
    });
}

std::uint32_t EditStats::index_of(const std::string& author) {
    if (!authors_.empty() && authors_[last_author_].name == author) return last_author_;
    const auto [found, is_new] = author_indices_.try_emplace(person_key(author), authors_.size());
    if (is_new) authors_.push_back({author});
    return last_author_ = found->second;
}

void EditStats::add(const Entry& entry) {
    seq_ = entry.seq;
    if (entry.effect == Effect::note) return;
    const Size old_size = artwork_.size();
    artwork_.apply(entry.diff, entry.change.get());
    const auto stats_of = [&](PlaneId id) -> PlaneStats& {
        if (const auto found = planes_.find(id); found != planes_.end()) return found->second;
        return planes_.try_emplace(id, Canvas(artwork_.size(), Cell::empty())).first->second;
    };
    if (artwork_.size() != old_size) {
        for (auto& [id, stats] : planes_) {
            if (id != main_plane) stats.resize(artwork_.size());
        }
    }
    if (entry.effect == Effect::set_up) {
        return entry.for_each_edit(
            [&](PlaneId id, const Diff& diff, const Rearrangement*) { stats_of(id).set_up(diff); });
    }
    const std::uint32_t author = index_of(entry.author);
    ++authors_[author].edits;
    const auto second = std::chrono::floor<std::chrono::seconds>(entry.time);
    const bool is_same_second =
        !edits_by_second_.empty() && edits_by_second_.rbegin()->first == second;
    ++(is_same_second ? edits_by_second_.rbegin()->second : edits_by_second_[second]);
    entry.for_each_edit([&](PlaneId id, const Diff& diff, const Rearrangement* rearrangement) {
        PlaneStats& stats = stats_of(id);
        const std::uint64_t before = stats.total_changes();
        stats.add(diff, rearrangement, author);
        authors_[author].cells_changed += stats.total_changes() - before;
    });
}

std::uint64_t EditStats::total_changes() const {
    std::uint64_t total = 0;
    for (const Author& author : authors_) total += author.cells_changed;
    return total;
}

std::uint64_t EditStats::most_changes() const {
    std::uint64_t most = 0;
    for (const auto& [id, stats] : planes_) most = std::max(most, stats.most_changes());
    return most;
}

std::vector<HotCell> EditStats::hottest(std::size_t count) const {
    std::vector<HotCell> best;
    for (const auto& [id, stats] : planes_) stats.add_hottest(count, best);
    return best;
}

const PlaneStats& EditStats::shown_at(Point place, std::optional<FrameId> frame) const {
    static const PlaneStats untouched;
    const auto& [layers, frames] = artwork_.structure();
    const PlaneId bottom{layers.front().id, frame.value_or(frames.front().id)};
    const auto found = planes_.find(artwork_.plane_shown_at(place, bottom));
    return found != planes_.end() ? found->second : untouched;
}

std::uint64_t EditStats::changes_of(Point place, std::optional<FrameId> frame) const {
    return shown_at(place, frame).changes_of(place);
}

std::optional<std::size_t> EditStats::author_of(Point place, std::optional<FrameId> frame) const {
    return shown_at(place, frame).author_of(place);
}

}  // namespace hanji
