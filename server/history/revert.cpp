#include "server/history/revert.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include "common/log/log_reader.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "server/history/switching.hpp"

namespace hanji::server {
namespace {

/// One person's entries with after < SEQ <= last.
struct AuthorRange {
    std::string name;
    Seq after = 0;
    Seq last = 0;
    /// Other spellings of the name do not count.
    bool is_exact = false;

    bool holds(const std::string& author, Seq seq) const {
        return seq > after && seq <= last &&
               (is_exact ? author == name : is_same_person(author, name));
    }
};

/// An entry that bears on which others count: an undo, a redo or an earlier revert.
struct Reversal {
    Seq seq = 0;
    std::string author;
    Effect effect = Effect::undo;
    Seq step = 0;
    AuthorRange reverted;
};

/// The canvas that the log makes when some work is left out.
///
/// An earlier revert is applied by leaving out the work that it reverted, not by replaying its
/// writes. Those may have redrawn the work that is now to be left out, under another author's name.
class RevertedHistory {
public:
    RevertedHistory(const std::vector<Reversal>& reversals, std::vector<AuthorRange> left_out)
        : left_out_(std::move(left_out)) {
        for (const Reversal& reversal : std::views::reverse(reversals)) {
            if (is_left_out(reversal.author, reversal.seq)) continue;
            if (reversal.effect != Effect::write) {
                live_.try_emplace(reversal.step, reversal.effect == Effect::redo);
            } else if (is_live(reversal.step)) {
                left_out_.push_back(reversal.reverted);
            }
        }
    }

    /// Whether an ordinary write counts.
    bool has(const std::string& author, Seq seq, Seq step) const {
        return is_live(step) && !is_left_out(author, seq);
    }

    /// Stages are never left out, since later entries were drawn on what they had moved.
    void add(const Entry& entry, bool may_fold) {
        const bool counts = entry.effect == Effect::write && entry.command.verb != Verb::revert &&
                            has(entry.author, entry.seq, entry.step);
        if (entry.effect == Effect::set_up) {
            Canvas canvas;
            canvas.apply(entry.diff);
            return writes.start_from(canvas);
        }
        if (!entry.rearrangement && may_fold && writes.base().seq == writes.newest())
            return writes.fold_next(counts ? &entry.diff : nullptr);
        writes.append(entry, 0);
        if (!counts) writes.set_live(entry.seq, false, nullptr);
        while (writes.base().seq < writes.newest() && (may_fold || writes.weight() > most_bytes))
            writes.fold_oldest();
    }

    Writes writes{{}};

private:
    /// Moves that lie further back than this stay as they are.
    static constexpr std::size_t most_bytes = std::size_t{256} << 20;

    bool is_live(Seq step) const { return !live_.contains(step) || live_.at(step); }
    bool is_left_out(const std::string& author, Seq seq) const {
        return std::ranges::any_of(
            left_out_, [&](const AuthorRange& work) { return work.holds(author, seq); });
    }

    std::vector<AuthorRange> left_out_;
    std::unordered_map<Seq, bool> live_;
};

/// A write that has stages.
struct Move {
    std::string author;
    Seq seq = 0;
    Seq step = 0;
};

/// What a first reading of the log finds.
struct Outline {
    std::vector<Reversal> reversals;
    std::vector<Move> moves;
    /// From an entry to the last one that restores from beneath it.
    std::map<Seq, Seq> needed_until;
};

Result<Outline> outline_of(Archive& archive, const std::string& name, Seq last) {
    constexpr std::size_t most_names = 12;
    Outline outline;
    std::set<std::string> names;
    bool is_known = false;
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        if (names.size() < most_names) names.insert(entry.author);
        is_known = is_known || is_same_person(entry.author, name);
        if (entry.effect == Effect::undo || entry.effect == Effect::redo ||
            entry.command.verb == Verb::revert) {
            const AuthorRange reverted{entry.command.text,
                                       to_number<Seq>(entry.command.when).value_or(0), entry.seq};
            outline.reversals.push_back(
                {entry.seq, entry.author, entry.effect, entry.step, reverted});
        } else if (entry.rearrangement && !entry.rearrangement->stages.empty()) {
            outline.moves.push_back({entry.author, entry.seq, entry.step});
        }
        if (!entry.rearrangement) return Result<>();
        for (const Stage& stage : entry.rearrangement->stages) {
            if (!stage.restored.empty()) outline.needed_until[stage.reverses.seq] = entry.seq;
        }
        return Result<>();
    }));
    if (is_known) return outline;
    return fail("the log has nobody named {}; it has {}{}", quoted_excerpt(name),
                names.empty() ? "no entries" : fmt::to_string(fmt::join(names, ", ")),
                names.size() == most_names ? ", …" : "");
}

/// The room's own undo window may not reach as far back as what the stage restores.
Stage with_restored_cells_written(const Writes& writes, const LoggedStage& logged) {
    Stage stage = logged.stage;
    Region region;
    stage.writes.add_to(region);
    for (const Carry& carry : std::exchange(stage.restored, {}))
        add_to_region(region, carry.landing());
    DiffBuilder cells;
    for (const auto& [tile, mask] : region)
        cells.add(tile, mask, writes.resolve(tile, mask, Tile(), logged.top()));
    stage.writes = std::move(cells).finish();
    return stage;
}

}  // namespace

Result<Reverted> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last,
                                 const Canvas& present) {
    HANJI_ASSIGN(Outline outline, outline_of(archive, name, last));
    RevertedHistory without(outline.reversals, {{name, after, last}});
    // A revert by the first release took only one spelling, so this person's others may still show.
    for (Reversal& earlier : outline.reversals)
        earlier.reverted.is_exact = is_same_person(earlier.reverted.name, name);
    RevertedHistory with(outline.reversals, {});

    std::vector<std::pair<Seq, bool>> switched;
    for (const auto& [author, seq, step] : outline.moves) {
        if (with.has(author, seq, step) == without.has(author, seq, step)) continue;
        switched.emplace_back(seq, without.has(author, seq, step));
        outline.needed_until[seq] = last + 1;
    }
    Seq held_until = 0;
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        if (const auto found = outline.needed_until.find(entry.seq);
            found != outline.needed_until.end())
            held_until = std::max(held_until, found->second);
        with.add(entry, entry.seq >= held_until);
        without.add(entry, entry.seq >= held_until);
        return Result<>();
    }));

    Region all;
    add_to_region(all, present.bounds());
    Canvas before(present.size(), with.writes.blank());
    with.writes.read(all, before);
    // As for an undo, and so with the same care for later work. A move that cannot go back stays.
    const bool keeps_size = with.writes.size() == without.writes.size();
    without.writes.append_empty();
    Switching switching(without.writes, before, std::move(all), keeps_size);
    switching.set_applied_where_possible(switched);
    HANJI_ASSIGN(const Edit edit, switching.finish());

    Reverted reverted{present};
    Canvas wanted = before;
    wanted.apply(edit.diff);
    for (const LoggedStage& logged : without.writes.stages_from({last + 1})) {
        const Stage& stage =
            reverted.stages.emplace_back(with_restored_cells_written(without.writes, logged));
        apply_stage(stage, before);
        apply_stage(stage, reverted.canvas);
    }
    reverted.canvas.apply(difference(before, wanted));
    return reverted;
}

}  // namespace hanji::server
