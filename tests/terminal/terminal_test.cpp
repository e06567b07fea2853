#include <csignal>

#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(terminal_suite, Programs)

BOOST_AUTO_TEST_CASE(every_way_out_restores_the_terminal) {
    for (const int signal : {0, SIGTERM, SIGINT, SIGABRT}) {
        Tmux terminal(
            *this,
            "ulimit -c 0; stty -g >before; sh -c 'echo $$ >pid; exec hanji'; stty -g >after");
        terminal.await_text("saved");
        if (signal == 0) terminal.press({"C-q"});
        if (signal != 0) ::kill(std::stoi(read("pid")), signal);
        terminal.await_text("status");
        BOOST_TEST(read("after") == read("before"));
        BOOST_TEST(terminal.tmux(
                       {"display", "-p",
                        "#{alternate_on}#{mouse_any_flag}#{keypad_cursor_flag}#{cursor_flag}"}) ==
                   "0001\n");
    }
    BOOST_TEST(has(".local/share/hanji/sketch.hanji"));
}

BOOST_AUTO_TEST_CASE(a_terminal_that_cannot_show_it_is_named) {
    Tmux(*this, "TERM=nonesuch hanji", 200).await_text("TERM=nonesuch is unknown");
    Tmux(*this, "TERM=dumb hanji", 200).await_text("cannot move its cursor");
    Tmux terminal(*this, "LC_ALL=C hanji", 200);
    terminal.await_text("status 1");
    BOOST_TEST(contains(terminal.screen(), "LC_ALL=C is not UTF-8"));
}

BOOST_AUTO_TEST_SUITE_END()
