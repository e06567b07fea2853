#include <numeric>
#include <random>

#include "common/log/cell_history.hpp"
#include "common/log/playback.hpp"
#include "common/log/verify.hpp"
#include "common/text/times.hpp"
#include "server/sequencer/copy.hpp"
#include "tests/support/editor_rig.hpp"

using namespace hanji;

namespace {

/// A seeded mix of every kind of entry, in batches of any size, with many checkpoints.
void record_at_random(ManualRoom& room, unsigned seed, int count) {
    std::mt19937 random(seed);
    const auto up_to = [&](unsigned limit) { return 1 + random() % limit; };
    const std::array members = {&room.join("ann"), &room.join("bob")};
    room.run(*members[0], "new 70 4");
    for (int line = 0; line < count; ++line) {
        constexpr std::array forms = {"put {0} {1} {4}",
                                      "put {0} {1} 한",
                                      "rect {0} {1} {2} {3} {4}",
                                      "fill {0} {1} {4}",
                                      "undo",
                                      "undo mine",
                                      "redo",
                                      "box {0} {1} {2} {3}",
                                      "move {0} {1} {2} {3} {1} 1",
                                      "resize {0} {1}",
                                      "I 70 4",
                                      "insert col {1}",
                                      "say {4}",
                                      "mark {4}",
                                      "restore {0}",
                                      "revert bob {2}"};
        const char* form = forms.at(up_to(3) == 1 ? 0 : random() % forms.size());
        std::ignore = members.at(random() % 2)
                          ->session.try_send(command_of(
                              fmt::format(fmt::runtime(form), up_to(70), up_to(4), up_to(70),
                                          up_to(4), static_cast<char>('a' + up_to(3)))));
        room.now += Duration(up_to(2000));
        if (up_to(5) == 1) room.settle();
    }
    room.settle();
}

std::vector<Moment> played_through(Archive& archive) {
    std::vector<Moment> moments(1);
    must(for_each_entry(archive, 0, must(archive.last_seq()), [&](const Entry& entry) {
        moments.emplace_back(Moment(moments.back())).apply(entry);
        return Result<>();
    }));
    return moments;
}

const server::RoomLimits many_checkpoints{
    .sequencer = {.journal = {.undo = {.steps = 20}, .checkpoint_spacing = 100}}};

}  // namespace

BOOST_AUTO_TEST_SUITE(history_suite)

BOOST_AUTO_TEST_CASE(seeking_to_any_entry_equals_playing_up_to_it) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        ManualRoom room(many_checkpoints);
        record_at_random(room, seed, 400);
        BOOST_TEST(must(verify(room.store)).checkpoints > 5U);
        const std::vector<Moment> moments = played_through(room.store);
        std::vector<Seq> order(moments.size());
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), std::mt19937(seed));
        Playback playback(room.store);
        for (const Seq seq : order) {
            must(playback.seek(seq));
            BOOST_TEST_REQUIRE((playback.canvas() == moments[seq].canvas()),
                               "seed " << seed << ", entry " << seq);
            BOOST_TEST_REQUIRE(playback.notes().chat().size() == moments[seq].notes.chat().size());
            BOOST_TEST_REQUIRE(playback.notes().marks().size() ==
                               moments[seq].notes.marks().size());
        }
    }
}

BOOST_AUTO_TEST_CASE(changes_are_the_differences_between_moments) {
    ManualRoom room(many_checkpoints);
    record_at_random(room, 9, 300);
    const std::vector<Moment> moments = played_through(room.store);
    const Seq last = moments.size() - 1;
    EditStats stats;
    must(stats.extend(room.store, last / 2));
    must(stats.extend(room.store, last));

    std::uint64_t total = 0;
    for_each_point(Rect::of({90, 4}), [&](Point place) {
        std::vector<Seq> expected;
        for (Seq seq = 2; seq <= last; ++seq) {
            const Canvas& before = moments[seq - 1].canvas();
            const Canvas& after = moments[seq].canvas();
            const auto cell = [&](const Canvas& canvas) {
                return canvas.bounds().contains(place) ? canvas.at(place) : canvas.blank();
            };
            if ((before.bounds().contains(place) || after.bounds().contains(place)) &&
                cell(before) != cell(after))
                expected.push_back(seq);
        }
        std::vector<Seq> found;
        for (const CellChange& change :
             must(cell_history(room.store, main_plane, place, last, Whereabouts::in_place)))
            found.push_back(change.seq);
        BOOST_TEST_REQUIRE((found == expected), place);
        BOOST_TEST_REQUIRE(stats.changes_of(place) == expected.size(), place);
        total += expected.size();
    });
    BOOST_TEST(stats.total_changes() == total);
    BOOST_TEST(stats.hottest(1).at(0).changes == stats.most_changes());
}

BOOST_AUTO_TEST_CASE(a_copy_has_the_same_past_and_the_same_steps) {
    ManualRoom room;
    record_at_random(room, 10, 200);
    ManualRoom twin;
    auto copy = must(server::RoomCopy::into(twin.store));
    must(for_each_entry(room.store, 0, must(room.store.last_seq()),
                        [&](const Entry& entry) { return copy.add(entry); }));
    must(copy.finish());
    twin.crash();
    for (ManualRoom* each : {&room, &twin})
        each->run(each->join("bob"), "redo mine\nundo mine\nundo\nundo mine\nundo\nredo");
    const auto original = played_through(room.store);
    BOOST_TEST(std::ranges::equal(original, played_through(twin.store), {}, &Moment::canvas,
                                  &Moment::canvas));
}

BOOST_AUTO_TEST_CASE(going_back_reaches_beyond_the_undo_window) {
    ManualRoom room({.sequencer = {.journal = {.undo = {.steps = 1}}}});
    auto& ann = room.join("ann");
    room.run(ann, "new 3 1\nput 1 1 a");
    room.run(room.join("eve"), "row 1 x");
    room.run(ann, "put 3 1 b\nput 3 1 c\nrevert eve");
    BOOST_TEST(rows_of(ann.session.view().canvas()) == "a c");
    room.run(ann, "restore 2");
    BOOST_TEST(rows_of(ann.session.view().canvas()) == "a  ");
}

BOOST_AUTO_TEST_CASE(others_draw_on_while_a_revert_reads_the_log) {
    ManualRoom room;
    auto& ann = room.join("ann");
    auto& bob = room.join("bob");
    room.run(room.join("eve"), "new 3 1\nrow 1 x");
    for (const char* line : {"revert eve", "inc 3 1"})
        std::ignore = ann.session.try_send(command_of(line));
    room.room().receive(ann.peer, ann.session.take_output());
    room.room().work(room.now);
    // The first job only plans the revert. The second reads the log.
    room.room().take_jobs().at(0).run(room.store)();
    const auto jobs = room.room().take_jobs();
    room.run(bob, "put 1 1 b");
    BOOST_TEST(rows_of(ann.session.view().canvas()) == "bxx");
    jobs.at(0).run(room.store)();
    room.settle();
    BOOST_TEST(rows_of(bob.session.view().canvas()) == "b !");
}

BOOST_AUTO_TEST_CASE(the_player_steps_jumps_and_restores_a_part) {
    ManualRoom room;
    EditorRig ann(room, "ann");
    for (const char* line : {"text 1 1 early", "mark good", "say watch this", "text 1 1 later"}) {
        room.now += std::chrono::minutes(5);
        ann.command(line);
    }
    ann.press("Ctrl-E");
    BOOST_TEST(contains(ann.screen(), "ann  text 1 1 \"later\""));
    ann.press("Left");
    BOOST_TEST(contains(ann.screen(), "ann said: watch this"));
    ann.press("[");
    BOOST_TEST(contains(ann.screen(), " 2/4"));
    BOOST_TEST(!contains(ann.screen(), "said"));
    ann.type("gnope\r");
    BOOST_TEST(contains(ann.screen(), "no entry or mark 'nope'"));
    ann.type("g" + local_time(room.now - std::chrono::minutes(2)) + "\r");
    BOOST_TEST(contains(ann.screen(), " 3/4"));
    ann.handle(Mouse{Mouse::Action::press, {70, 22}});
    ann.handle(Mouse{Mouse::Action::drag, {20, 3}});
    ann.handle(Mouse{Mouse::Action::release, {20, 3}});
    BOOST_TEST(contains(ann.screen(), " 1/4"));
    ann.handle(Mouse{Mouse::Action::press, {0, 0}});
    ann.handle(Mouse{Mouse::Action::release, {2, 0}});
    ann.press("r");
    BOOST_TEST(ann.picture() == "earer");
    ann.press("Ctrl-Z");
    BOOST_TEST(ann.picture() == "later");
}

BOOST_AUTO_TEST_CASE(blame_and_heat_tint_cells_as_their_legends_say) {
    ManualRoom room;
    EditorRig ann(room, "ann");
    room.run(room.join("bob"), "put 2 1 b\nput 3 1 b");
    ann.type("ax");
    const auto colour_at = [&](Point place) { return ann.frame().at(place).style().background; };
    const auto colour_of_key = [&](std::string_view label) {
        return colour_at({static_cast<int>(ann.frame().row_text(20).find(label)), 20});
    };
    ann.press("Alt-Shift-B");
    BOOST_TEST(colour_at({1, 0}) == colour_of_key("ann"));
    BOOST_TEST(colour_at({2, 0}) == colour_of_key("bob"));
    BOOST_TEST(colour_of_key("ann") != colour_of_key("bob"));
    ann.press("Alt-Shift-H");
    BOOST_TEST(colour_at({0, 0}) == colour_of_key("1"));
    BOOST_TEST(colour_at({1, 0}) == colour_of_key("2"));
    BOOST_TEST(colour_at({3, 0}) == Colour());
}

BOOST_AUTO_TEST_CASE(blame_names_who_wrote_a_cell_and_not_who_moved_it) {
    ManualRoom room;
    auto& bob = room.join("bob");
    room.run(room.join("ann"), "node 1 1 a");
    room.run(bob, "insert row 1\nnudge a 9 0\ncopy 12 3 12 3 1 1");
    const auto author_at = [&](Point place) {
        EditStats stats;
        must(stats.extend(room.store, bob.session.view().seq));
        return stats.authors().at(stats.author_of(place).value()).name;
    };
    BOOST_TEST(author_at({11, 2}) == "ann");
    BOOST_TEST(author_at({0, 0}) == "bob");
    room.run(bob, "undo mine\nundo mine");
    BOOST_TEST(author_at({2, 2}) == "ann");
}

BOOST_AUTO_TEST_SUITE_END()
