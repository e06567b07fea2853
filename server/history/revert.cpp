#include "server/history/revert.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

#include "common/canvas/uncropped_canvas.hpp"
#include "common/log/log_reader.hpp"
#include "common/text/names.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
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

    void add(const Entry& entry) {
        if (entry.effect == Effect::set_up) {
            Canvas canvas;
            canvas.apply(entry.diff);
            canvas_ = UncroppedCanvas::of(canvas);
        } else if (entry.effect == Effect::write && entry.command.verb != Verb::revert &&
                   is_live(entry.step) && !is_left_out(entry.author, entry.seq)) {
            canvas_.apply(entry.diff);
        }
    }

    Canvas canvas() const { return canvas_.canvas(); }

private:
    bool is_live(Seq step) const { return !live_.contains(step) || live_.at(step); }
    bool is_left_out(const std::string& author, Seq seq) const {
        return std::ranges::any_of(
            left_out_, [&](const AuthorRange& work) { return work.holds(author, seq); });
    }

    std::vector<AuthorRange> left_out_;
    std::unordered_map<Seq, bool> live_;
    UncroppedCanvas canvas_;
};

}  // namespace

Result<Diff> without_work_of(Archive& archive, const std::string& name, Seq after, Seq last) {
    constexpr std::size_t most_names = 12;
    std::vector<Reversal> reversals;
    std::set<std::string> names;
    bool is_known = false;
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        if (names.size() < most_names) names.insert(entry.author);
        is_known = is_known || is_same_person(entry.author, name);
        if (entry.effect == Effect::undo || entry.effect == Effect::redo ||
            entry.command.verb == Verb::revert) {
            const AuthorRange reverted{entry.command.text,
                                       to_number<Seq>(entry.command.when).value_or(0), entry.seq};
            reversals.push_back({entry.seq, entry.author, entry.effect, entry.step, reverted});
        }
        return Result<>();
    }));
    if (!is_known) {
        return fail("the log has nobody named {}; it has {}{}", quoted_excerpt(name),
                    names.empty() ? "no entries" : fmt::to_string(fmt::join(names, ", ")),
                    names.size() == most_names ? ", …" : "");
    }

    RevertedHistory without(reversals, {{name, after, last}});
    // A revert by the first release took only one spelling, so this person's others may still show.
    for (Reversal& earlier : reversals)
        earlier.reverted.is_exact = is_same_person(earlier.reverted.name, name);
    RevertedHistory with(reversals, {});
    HANJI_TRY(for_each_entry(archive, 0, last, [&](const Entry& entry) {
        with.add(entry);
        without.add(entry);
        return Result<>();
    }));
    return difference(with.canvas(), without.canvas());
}

}  // namespace hanji
