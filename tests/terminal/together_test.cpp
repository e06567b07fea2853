#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(together_suite, Programs)

BOOST_AUTO_TEST_CASE(two_people_type_undo_and_outlast_a_crash) {
    const std::string room = serve();
    Tmux ann(*this, "hanji join " + room + " --name ann");
    Tmux bob(*this, "hanji join " + room + " --name bob");
    ann.await_text("ann bob");
    bob.await_text("bob ann");
    ann.type("zebra한글😀");
    bob.await_text("zebra한글😀");

    crash_server();
    bob.await_text("reconnecting");
    bob.press({"Down", "Down"});
    bob.type("quokka");
    bob.await_text("6 unsaved");
    serve();
    ann.await_text("quokka");

    ann.press({"C-z"});
    bob.await_no_text("zebra");
    BOOST_TEST(hanji({"export", room}).starts_with("\n\nquokka\n"));
    ann.press({"M-z"});
    bob.await_no_text("quokka");
    ann.press({"C-q"});
    ann.await_text("status 0");
    BOOST_TEST(lines_of(hanji({"log", room})).size() == 16U);
}

BOOST_AUTO_TEST_CASE(a_recording_plays) {
    script("colour red\ntext 1 1 first\nsleep 20\ntext 1 2 second", "room.hanji");
    Tmux player(*this, "hanji replay room.hanji --speed 0.5");
    player.await_text("first");
    player.await_text("2/2");
    BOOST_TEST(contains(player.tmux({"capture-pane", "-p", "-e"}), "\x1b[31mfirst"));
    player.type("q");
    player.await_text("status 0");
}

BOOST_AUTO_TEST_SUITE_END()
