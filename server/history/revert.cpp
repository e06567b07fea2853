#include "server/history/revert.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include <fmt/ranges.h>

#include "common/log/log_reader.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"
#include "server/history/room_switching.hpp"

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

Region region_of(Size size) {
    Region all;
    add_to_region(all, Rect::of(size));
    return all;
}

/// The picture that the log makes when some work is left out.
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
        if (entry.effect == Effect::set_up) return writes.start_from(entry);
        if (!entry.rearrangement && !entry.change && may_fold &&
            writes.base_seq() == writes.newest())
            return writes.main().fold_next(counts ? &entry.diff : nullptr);
        writes.append(entry, 0);
        if (!counts) writes.set_live({&entry.seq, 1}, false, nullptr);
        if (entry.change && entry.effect == Effect::write && is_left_out(entry.author, entry.seq) &&
            std::ranges::any_of(entry.change->settings, is_addition)) {
            for (const auto& [key, value] : entry.change->settings)
                additions.try_emplace(key, value);
        }
        while (writes.base_seq() < writes.newest() && (may_fold || writes.weight() > most_bytes))
            writes.fold_oldest();
    }

    /// All of a plane, at the size of the present.
    Canvas plane(PlaneId id, Size size) const {
        const Writes* found = writes.find(id);
        Canvas canvas(size, found != nullptr ? found->blank() : Cell::empty());
        if (found != nullptr) found->read(region_of(size), canvas);
        return canvas;
    }

    RoomWrites writes;
    SettingValues additions;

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
        bool has_stages = false;
        entry.for_each_edit([&](PlaneId, const Diff&, const Rearrangement* rearrangement) {
            if (rearrangement == nullptr) return;
            for (const Stage& stage : rearrangement->stages) {
                has_stages = true;
                if (!stage.restored.empty()) outline.needed_until[stage.reverses.seq] = entry.seq;
            }
        });
        if (entry.effect == Effect::undo || entry.effect == Effect::redo ||
            entry.command.verb == Verb::revert) {
            const AuthorRange reverted{entry.command.text,
                                       to_number<Seq>(entry.command.when).value_or(0), entry.seq};
            outline.reversals.push_back(
                {entry.seq, entry.author, entry.effect, entry.step, reverted});
        } else if (has_stages) {
            outline.moves.push_back({entry.author, entry.seq, entry.step});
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

/// `before` is the plane as the log makes it, which differs from the present one by what earlier
/// reverts have kept. `wanted` is the same after the switch, whose stages are the newest of
/// `writes`.
RevertedPlane revert_plane(Canvas present, Canvas before, const Canvas& wanted,
                           const Writes* writes, Seq switch_seq) {
    RevertedPlane reverted{std::move(present)};
    for (const LoggedStage& logged :
         writes != nullptr ? writes->stages_from({switch_seq}) : Writes::Stages()) {
        const Stage& stage =
            reverted.stages.emplace_back(with_restored_cells_written(*writes, logged));
        apply_stage(stage, before);
        apply_stage(stage, reverted.canvas);
    }
    reverted.canvas.apply(difference(before, wanted));
    return reverted;
}

/// As for an undo, and so with the same care for later work. A move that cannot go back stays, and
/// a row or column goes back on every plane or on none.
Result<ArtworkChange> switch_moves(RoomWrites& writes, RoomSwitch plan,
                                   std::span<const std::pair<Seq, bool>> moves) {
    std::set<Seq> lines_that_stay;
    plan.switch_stages = [&](Switching& switching) {
        return switching.set_applied_where_possible(moves, lines_that_stay);
    };
    writes.append_empty();
    for (;;) {
        const std::size_t known = lines_that_stay.size();
        auto change = switch_planes(writes, plan);
        if (lines_that_stay.size() == known) return change;
        writes.clear_newest();
    }
}

}  // namespace

Result<Reverted> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last,
                                 const Artwork& present) {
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

    std::map<PlaneId, Canvas> before{{main_plane, with.plane(main_plane, present.size())}};
    for (const RevertedHistory* history : {&with, &without}) {
        for (const auto& [id, writes] : history->writes.others())
            before[id] = with.plane(id, present.size());
    }
    RoomSwitch plan{.plane_before = [&](PlaneId id) { return before.at(id); },
                    .keeps_size = with.writes.main().size() == without.writes.main().size()};
    for (const auto& [id, canvas] : before) plan.changed[id] = region_of(present.size());
    HANJI_ASSIGN(const ArtworkChange change,
                 switch_moves(without.writes, std::move(plan), switched));

    Reverted reverted{.settings = difference(with.writes.settings(), without.writes.settings()),
                      .additions = std::move(without.additions)};
    for (const auto& [id, canvas] : before) {
        const Writes* writes = without.writes.find(id);
        Canvas wanted = writes != nullptr ? canvas : Canvas(canvas.size(), canvas.blank());
        wanted.resize(change.size_after(present.size()));
        if (const PlaneEdit* edit = change.edit_of(id)) {
            if (id == main_plane) wanted = canvas;
            wanted.apply(edit->diff);
        }
        reverted.planes[id] = revert_plane(present.plane(id), canvas, wanted, writes, last + 1);
    }
    return reverted;
}

}  // namespace hanji::server
