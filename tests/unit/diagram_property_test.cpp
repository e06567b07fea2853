// Random diagram commands by several people keep every word and every connection, or are refused.

#include <random>
#include <set>

#include <fmt/ranges.h>

#include "common/canvas/plain_text.hpp"
#include "common/diagram/box_text.hpp"
#include "common/diagram/graph.hpp"
#include "common/log/log_reader.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;
using namespace hanji::diagram;

namespace {

using Items = std::multiset<std::string>;

Items words_of(const std::string& text) {
    Items words;
    std::string word;
    for (const char byte : text + ' ') {
        if (byte != 'v' && std::isalnum(static_cast<unsigned char>(byte)) != 0) {
            word += byte;
        } else if (!word.empty()) {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

/// What a diagram says, wherever its parts are. Each box's label starts with a word of its own.
struct Meaning {
    Items words;
    std::map<std::string, Rect> boxes;
    std::map<std::string, std::string> labels;
    Items connections;
    std::set<Point> wired;
    std::set<int> columns_within_words;
    /// For each box, its connections and the words of their labels.
    std::map<std::string, Items> attached;
    /// A cell of a line that is neither a wall nor a part of a connection.
    std::optional<Point> loose_cell;
    bool has_frame = false;

    explicit Meaning(const Canvas& canvas) {
        const Boxes all{Grid(canvas)};
        const std::vector<Rect> found = all.within(canvas.bounds());
        const auto name_of = [&](Rect box) {
            return box.empty() ? "" : label_of(all, box).substr(0, 3);
        };
        for (const Rect box : found) {
            boxes[name_of(box)] = box;
            has_frame = has_frame || all.is_frame(box);
            labels[name_of(box)] = label_of(all, box);
        }
        for (const diagram::Connection& connection : connections_of(all, found)) {
            std::array ends = {name_of(connection.from), name_of(connection.to)};
            if (connection.heads != 1) std::ranges::sort(ends);
            const std::string name = fmt::format("{} {} {}", ends[0], ends[1], connection.heads);
            connections.insert(name);
            for (const std::string& end : ends) {
                attached[end].insert(name);
                attached[end].merge(words_of(connection.label));
            }
            for (const Connector& part : connection.parts)
                wired.insert(part.path.begin(), part.path.end());
        }
        for_each_mark(all.grid(), canvas.bounds(), [&](Point place) {
            const bool is_word = !words_of(all.grid().text_of(Rect::at(place))).empty();
            if (!is_word && !all.is_wall(place) && !wired.contains(place)) loose_cell = place;
            if (all.grid().is_text(place) && all.grid().is_text(place + Way::left))
                columns_within_words.insert(place.x);
        });
        words = words_of(plain_text(canvas));
    }
};

Items without(const Items& all, const Items& part) {
    Items rest;
    std::ranges::set_difference(all, part, std::inserter(rest, rest.end()));
    return rest;
}

/// The words and connections that a step has added and taken away.
struct Change {
    Items added;
    Items removed;

    static Change between(const Meaning& before, const Meaning& after) {
        Items old = before.words;
        Items now = after.words;
        old.insert(before.connections.begin(), before.connections.end());
        now.insert(after.connections.begin(), after.connections.end());
        return {without(now, old), without(old, now)};
    }
    bool is_within(const Change& allowed) const {
        return without(added, allowed.added).empty() && without(removed, allowed.removed).empty();
    }
    std::string text() const {
        return fmt::format("+[{}] -[{}]", fmt::join(added, ", "), fmt::join(removed, ", "));
    }
};

class RandomDiagram {
public:
    explicit RandomDiagram(std::uint64_t seed)
        : random_(seed), style_(seed % 2 == 0 ? "single" : "ascii") {}

    /// Returns what has gone wrong, or nothing.
    std::string play(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            ManualRoom::Member& member = *members_.at(below(3));
            const Canvas canvas = member.session.view().canvas();
            const Meaning before = meaning_;
            Change allowed;
            const std::string line = some_line(before, allowed);
            room_.run(member, line);
            const std::string fault = fault_of(member, before, allowed);
            // A box that has come to hold another has no label to be known by.
            if (meaning_.has_frame) break;
            if (fault.empty()) continue;
            return fmt::format("{}, by {} on\n{}which gave\n{}", fault, line, plain_text(canvas),
                               plain_text(member.session.view().canvas()));
        }
        return {};
    }

    int done = 0;
    int refused = 0;

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
    std::string new_word() { return fmt::format("w{:02}", words_used_++); }

    /// Adds to `allowed` what the line is meant to change.
    std::string some_line(const Meaning& now, Change& allowed) {
        const int kind = below(26);
        if (now.boxes.size() < 2 || kind < 2) {
            const std::string& word = *allowed.added.insert(new_word());
            return fmt::format("node {} {} {} {}", 1 + below(60), 1 + below(20), word, style_);
        }
        const auto& [name, box] = *std::next(now.boxes.begin(), below(now.boxes.size()));
        const auto& [other_name, other_box] =
            *std::next(now.boxes.begin(), below(now.boxes.size()));
        const std::string one = fmt::format("{} {}", box.left + 1, box.top + 1);
        const std::string other = fmt::format("{} {}", other_box.left + 1, other_box.top + 1);
        switch (kind) {
            case 2:
            case 3:
            case 4: {
                const std::string word = below(2) == 0 ? *allowed.added.insert(new_word()) : "";
                allowed.added.insert(fmt::format("{} {} 1", name, other_name));
                return fmt::format("connect {} {} \"{}\"", one, other, word);
            }
            case 5: {
                const std::string& word = *allowed.added.insert(new_word());
                allowed.added.insert(fmt::format("{} {} 1", name, word));
                return fmt::format("branch {} {} {}", one, below(2) == 0 ? "right" : "down", word);
            }
            case 6: return fmt::format("stretch {} {} {}", one, below(9), below(3));
            case 7: return fmt::format("reshape {} {} {}", one, 5 + below(12), 3 + below(4));
            case 8:
                return fmt::format("align {} and {} {}", one, other,
                                   below(2) == 0 ? "top" : "centre");
            case 9:
                return fmt::format("nudge {} and {} {} {}", one, other, below(9) - 4, below(5) - 2);
            case 10:
            case 11:
            case 12: return fmt::format("nudge {} {} {}", one, below(31) - 15, below(13) - 6);
            case 13: return fmt::format("insert row {}", box.top + 1 + below(3));
            case 14: {
                int x = box.left + below(2);
                while (now.columns_within_words.contains(x)) ++x;
                return fmt::format("insert col {}", x + 1);
            }
            case 15:
                if (now.attached.contains(name)) allowed.removed = now.attached.at(name);
                allowed.removed.merge(words_of(now.labels.at(name)));
                return "remove " + one;
            case 16: {
                const std::string& word = *allowed.added.insert(new_word());
                allowed.removed = without(words_of(now.labels.at(name)), {name});
                return fmt::format(R"(label {} "{}\n{}")", one, name, word);
            }
            case 17: return fmt::format("restyle {} {}", one, below(2) == 0 ? "round" : style_);
            case 18: {
                const Point cell = now.wired.empty()
                                       ? Point{}
                                       : *std::next(now.wired.begin(), below(now.wired.size()));
                return fmt::format("bend {} {} {} {}", cell.x + 1, cell.y + 1, below(9) - 4,
                                   below(5) - 2);
            }
            case 19:
            case 20:
            case 21:
            case 22:
            case 23: return "undo mine";
            default: return "redo mine";
        }
    }

    std::string fault_of(ManualRoom::Member& member, const Meaning& before, Change allowed) {
        const Meaning& after = meaning_ = Meaning(member.session.view().canvas());
        const Change change = Change::between(before, after);
        const bool is_refused = !take_refusals(member.session).empty();
        ++(is_refused ? refused : done);
        if (is_refused) return change.is_within({}) ? "" : "a refused command has changed it";

        Entry entry;
        const Seq seq = member.session.view().seq;
        must(for_each_entry(room_.store, seq - 1, seq,
                            [&](const Entry& last) { return entry = last, Result<>(); }));
        if (entry.effect == Effect::write) {
            steps_[entry.step] = change;
            if (change.added != allowed.added) return "it has added " + change.text();
        } else {
            allowed = steps_.at(entry.step);
            if (entry.effect == Effect::undo) std::swap(allowed.added, allowed.removed);
        }
        if (!change.is_within(allowed)) return "it has also done " + change.text();
        if (!after.loose_cell) return {};
        return fmt::format("it has left a piece of line at {},{}", after.loose_cell->x + 1,
                           after.loose_cell->y + 1);
    }

    std::mt19937_64 random_;
    std::string style_;
    ManualRoom room_;
    std::array<ManualRoom::Member*, 3> members_ = {&room_.join("ann"), &room_.join("bob"),
                                                   &room_.join("cy")};
    Meaning meaning_{Canvas()};
    int words_used_ = 0;
    std::map<Seq, Change> steps_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(diagram_property_suite)

// HANJI_SEEDS asks for more, and HANJI_FIRST_SEED for others.
BOOST_AUTO_TEST_CASE(every_word_and_connection_is_kept) {
    const unsigned seeds = seed_count(60);
    const unsigned first = first_seed();
    int done = 0;
    int refused = 0;
    for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
        RandomDiagram trial(seed);
        const std::string fault = trial.play(60);
        BOOST_TEST(fault.empty(), "seed " << seed << ": " << fault);
        done += trial.done;
        refused += trial.refused;
    }
    BOOST_TEST(done > refused);
    BOOST_TEST_MESSAGE(done << " commands done, " << refused << " refused");
}

BOOST_AUTO_TEST_SUITE_END()
