// Random commands on layers and frames by several people. The seeds are fixed, and
// HANJI_SEEDS asks for more.

#include <random>
#include <set>

#include "common/log/log_reader.hpp"
#include "common/log/salvage.hpp"
#include "common/log/verify.hpp"
#include "common/script/parser.hpp"
#include "server/sequencer/copy.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"
#include "tests/support/seeds.hpp"

using namespace hanji;

namespace {

using Forms = std::vector<const char*>;

const Forms writes = {"put {0} {1} {4}",  "put {0} {1} {4}",       "rect {0} {1} {2} {3} {4}",
                      "fill {0} {1} {4}", "erase {0} {1} {2} {3}", "put {0} {1} \" \""};
const Forms structure = {
    "layer add {4}",     "layer add {4}",   "layer hide {4}",  "layer show {4}",
    "layer raise base",  "layer lower {4}", "layer merge {4}", "layer remove {4}",
    "layer remove base", "layer name {4}",  "frame add",       "frame copy",
    "frame remove",      "frame move {1}",  "frame time {0}",  "credit title \"{4}\""};
const Forms switches = {"undo", "undo mine", "undo mine", "undo mine",
                        "redo", "redo mine", "redo mine"};
const Forms moves = {"move {0} {1} {2} {3} {1} {3}",
                     "insert row {1}",
                     "delete col {0}",
                     "insert col {0}",
                     "resize {0} {3}",
                     "node {0} {1} \"{4}\"",
                     "new {2} {1}"};
const Forms from_the_log = {"restore {0}", "restore {2} {0} {1} {2} {3}", "revert bob",
                            "revert ann {0}"};

class RandomEdits {
public:
    RandomEdits(unsigned seed, std::size_t window, std::vector<Forms> kinds)
        : room({.sequencer = {.journal = {.undo = {.steps = window}, .checkpoint_spacing = 300}}}),
          random_(seed),
          kinds_(std::move(kinds)) {
        for (const char* name : {"ann", "bob", "cy"}) members.push_back(&room.join(name));
        room.run(*members[0], "new 5 3");
    }

    const Artwork& artwork() { return room.room().feed().moment().artwork; }
    unsigned up_to(std::size_t limit) { return 1 + static_cast<unsigned>(random_() % limit); }

    Command next_command() {
        const Forms& forms = kinds_[up_to(kinds_.size()) - 1];
        const std::array numbers = {up_to(6), up_to(3), up_to(6), up_to(4)};
        Command command = command_of(fmt::format(fmt::runtime(forms[up_to(forms.size()) - 1]),
                                                 numbers[0], numbers[1], numbers[2], numbers[3],
                                                 static_cast<char>('a' + up_to(3))));
        const auto& [layers, frames] = artwork().structure();
        if (up_to(4) > 1) command.destination.layer = layers[up_to(layers.size()) - 1].id;
        if (up_to(4) > 1) command.destination.frame = frames[up_to(frames.size()) - 1].id;
        command.step_token = up_to(3) - 1;
        return command;
    }

    /// Returns whether it was accepted.
    bool send(std::size_t who, const Command& command) {
        must(members[who]->session.try_send(command));
        room.settle();
        const std::string refusals = take_refusals(members[who]->session);
        BOOST_TEST_MESSAGE(fmt::format("{}: {} # {}", who, format_command(command), refusals));
        return refusals.empty();
    }

    ManualRoom room;
    std::vector<ManualRoom::Member*> members;

private:
    std::mt19937 random_;
    std::vector<Forms> kinds_;
};

/// Cell by cell, as the manual says it.
Canvas naively_flattened(const Artwork& artwork) {
    Canvas flat(artwork.size());
    for (const Layer& layer : artwork.structure().layers) {
        const Canvas plane = artwork.plane({layer.id, artwork.structure().frames.front().id});
        for_each_point(flat.bounds(), [&](Point place) {
            if (!layer.is_hidden && plane.at(place) != plane.blank())
                flat.put(place, plane.at(place));
        });
    }
    return flat;
}

/// The picture that the writes of the live steps make, each on the one before.
Artwork live_writes_of(Archive& archive) {
    std::vector<Entry> entries;
    std::set<Seq> undone;
    must(for_each_entry(archive, 0, must(archive.last_seq()), [&](const Entry& entry) {
        if (entry.effect == Effect::undo) undone.insert(entry.step);
        if (entry.effect == Effect::redo) undone.erase(entry.step);
        if (entry.effect == Effect::write) entries.push_back(entry);
        return Result<>();
    }));
    const Size size{5, 3};
    SettingValues settings;
    Artwork::Planes planes;
    for (const Entry& entry : entries) {
        if (undone.contains(entry.step)) continue;
        for (const Setting& setting :
             entry.change ? entry.change->settings : std::vector<Setting>())
            apply(setting, settings);
        entry.for_each_edit([&](PlaneId id, const Diff& diff, const Rearrangement*) {
            planes.try_emplace(id, size, id == main_plane ? Cell() : Cell::empty())
                .first->second.apply(diff);
        });
    }
    const Structure expected = structure_of(settings);
    std::erase_if(planes, [&](const auto& plane) { return !expected.has(plane.first); });
    return must(Artwork::make(size, expected, planes, properties_of(settings)));
}

bool look_alike(const Artwork& a, const Artwork& b) {
    bool alike = a.structure() == b.structure() && a.properties() == b.properties() &&
                 a.canvas() == b.canvas();
    for (const Layer& layer : a.structure().layers) {
        for (const Frame& frame : a.structure().frames)
            alike = alike && a.plane({layer.id, frame.id}) == b.plane({layer.id, frame.id});
    }
    return alike;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(layers_property_suite)

BOOST_AUTO_TEST_CASE(every_cell_and_setting_shows_its_newest_live_write) {
    for (unsigned seed = 1; seed <= seed_count(60); ++seed) {
        RandomEdits trial(seed, seed % 2 == 0 ? 1000 : 5, {writes, structure, switches});
        for (int turn = 0; turn < 80; ++turn) {
            if (trial.up_to(20) == 1) trial.room.restart();
            trial.send(trial.up_to(3) - 1, trial.next_command());
            BOOST_TEST_REQUIRE(look_alike(trial.artwork(), live_writes_of(trial.room.store)),
                               "seed " << seed << ", turn " << turn);
        }
    }
}

BOOST_AUTO_TEST_CASE(screens_the_log_and_a_restarted_room_agree) {
    for (unsigned seed = 1; seed <= seed_count(150); ++seed) {
        const std::vector kinds = {writes,   writes,   structure, structure,
                                   switches, switches, moves,     from_the_log};
        RandomEdits trial(seed, 1000, kinds);
        RandomEdits restarted(seed, 1000, kinds);
        for (int turn = 0; turn < 70; ++turn) {
            const Command command = trial.next_command();
            const std::size_t who = trial.up_to(3) - 1;
            if (trial.up_to(6) == 1) restarted.room.restart();
            BOOST_TEST_CONTEXT("seed " << seed << ", turn " << turn) {
                BOOST_TEST_REQUIRE(trial.send(who, command) == restarted.send(who, command));
                BOOST_TEST_REQUIRE((trial.artwork() == restarted.artwork()));
                BOOST_TEST_REQUIRE(
                    (trial.artwork().canvas() == naively_flattened(trial.artwork())));
                BOOST_TEST_REQUIRE((trial.members[0]->session.view().artwork == trial.artwork()));
            }
        }
        auto& latecomer = trial.room.join("dee");
        trial.room.settle();
        BOOST_TEST((latecomer.session.view().artwork == trial.artwork()));
        BOOST_TEST(
            (must(moment_at(trial.room.store, must(verify(trial.room.store)).entries)).artwork ==
             trial.artwork()));
    }
}

BOOST_AUTO_TEST_CASE(undo_takes_any_step_back_and_redo_brings_it_again) {
    for (unsigned seed = 1; seed <= seed_count(150); ++seed) {
        RandomEdits trial(seed, seed % 2 == 0 ? 1000 : 4,
                          {writes, writes, structure, structure, switches, moves, from_the_log});
        for (int turn = 0; turn < 50; ++turn) {
            Command command = trial.next_command();
            command.step_token = 0;
            const Artwork before = trial.artwork();
            const std::size_t who = trial.up_to(3) - 1;
            // A revert that takes rows back may come back from its undo with a row to spare.
            if (!trial.send(who, command) || command.verb == Verb::undo ||
                command.verb == Verb::redo || command.verb == Verb::revert)
                continue;
            const Artwork after = trial.artwork();
            BOOST_TEST_CONTEXT("seed " << seed << ", turn " << turn) {
                BOOST_TEST_REQUIRE(trial.send(who, command_of("undo mine")));
                BOOST_TEST_REQUIRE(look_alike(trial.artwork(), before));
                BOOST_TEST_REQUIRE(trial.send(who, command_of("redo mine")));
                BOOST_TEST_REQUIRE(look_alike(trial.artwork(), after));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(nothing_stays_of_a_removed_layer_or_frame) {
    RandomEdits trial(1, 1000, {});
    for (const char* line : {"layer add top", "layer hide top", "layer remove top", "frame add"})
        BOOST_TEST_REQUIRE(trial.send(0, command_of(line)));
    Command removal = command_of("frame remove");
    removal.destination.frame = trial.artwork().structure().frames.back().id;
    BOOST_TEST_REQUIRE(trial.send(0, removal));
    BOOST_TEST(trial.artwork().settings().empty());
}

BOOST_AUTO_TEST_CASE(forks_and_recovered_rooms_have_every_layer) {
    for (unsigned seed = 1; seed <= seed_count(20); ++seed) {
        RandomEdits trial(seed, 1000, {writes, structure, structure, switches, moves});
        for (int turn = 0; turn < 80; ++turn) trial.send(trial.up_to(3) - 1, trial.next_command());

        server::MemoryStore with_history(2);
        auto copy = must(server::RoomCopy::into(with_history));
        must(salvage(trial.room.store, [&](const Entry& entry) { return copy.add(entry); }));
        must(copy.finish());
        server::MemoryStore without(3);
        auto start = must(server::RoomCopy::into(without));
        must(start.start_with(trial.artwork(), "ann", trial.room.now));
        must(start.finish());
        for (server::MemoryStore* store : {&with_history, &without})
            BOOST_TEST(
                (must(moment_at(*store, must(verify(*store)).entries)).artwork == trial.artwork()));
    }
}

BOOST_AUTO_TEST_SUITE_END()
