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
    Tmux(*this, "TERM=vt52 hanji", 200).await_text("TERM=vt52 cannot move its cursor");
    Tmux(*this, "TERM=dumb hanji", 200).await_text("cannot move its cursor");
    Tmux terminal(*this, "LC_ALL=C hanji", 200);
    terminal.await_text("status 1");
    BOOST_TEST(contains(terminal.screen(), "LC_ALL=C is not UTF-8"));
}

BOOST_AUTO_TEST_CASE(keys_and_the_mouse_draw_under_each_kind_of_terminal) {
    for (const std::string type :
         {"xterm-256color", "tmux-256color", "screen", "linux", "xterm-direct", "unheard-of"}) {
        Tmux terminal(*this, fmt::format("TERM={0} hanji {0}.hanji", type));
        terminal.await_text("saved");
        terminal.press({"M-b", "Right", "Right", "Right", "Down", "Down", "Enter", "F1", "M-2"});
        terminal.type("\x1b[<0;6;1M\x1b[<32;8;2M\x1b[<0;8;2m");
        terminal.await_text("┌──┐ ┌─┐");
        BOOST_TEST(contains(terminal.screen(), "│░▒│ └─┘"), type);
    }
}

BOOST_AUTO_TEST_CASE(colorterm_gives_exact_colours_and_a_picture_its_own_sixteen) {
    script("look theme vga\ncolour #ff8020\nput 1 1 a\ncolour yellow\nput 2 1 b", "room.hanji");
    Tmux terminal(*this, "COLORTERM=truecolor hanji room.hanji");
    terminal.await_text("saved");
    const std::string screen = terminal.tmux({"capture-pane", "-p", "-e"});
    BOOST_TEST(contains(screen, "38;2;255;128;32m"));
    BOOST_TEST(contains(screen, "38;2;170;85;0m"));
}

BOOST_AUTO_TEST_CASE(words_with_spacing_marks_are_whole_and_their_walls_line_up) {
    Tmux terminal(*this, "hanji room.hanji");
    terminal.await_text("saved");
    terminal.press({"M-b"});
    terminal.type("किताब\rน้ำดื่ม\rｶﾞｷﾞ");
    terminal.await_text("ｶﾞｷﾞ");
    terminal.await_text("saved");
    const std::string box = "┌───────┐\n│ किताब │\n│ น้ำดื่ม  │\n│ ｶﾞｷﾞ  │\n└───────┘\n";
    BOOST_TEST(terminal.screen().substr(0, box.size()) == box);
}

BOOST_AUTO_TEST_CASE(in_vs_code_the_hints_name_keys_that_it_passes_on) {
    Tmux terminal(*this, "TERM_PROGRAM=vscode hanji");
    terminal.await_text("Ctrl-U  Ctrl-/ help  Alt-Q quit");
    terminal.press({"C-_"});
    terminal.await_text("Hanji help");
    terminal.press({"q", "C-]"});
    terminal.await_text("A script command");
    terminal.press({"M-q"});
    terminal.await_text("status 0");
}

BOOST_AUTO_TEST_CASE(no_color_is_honoured) {
    script("colour red blue\ntext 1 1 vivid", "room.hanji");
    Tmux terminal(*this, "NO_COLOR=1 hanji room.hanji");
    terminal.await_text("saved");
    const std::string screen = terminal.tmux({"capture-pane", "-p", "-e"});
    BOOST_TEST(screen.starts_with("vivid"));
    BOOST_TEST(!contains(screen, "8;5;"));
}

BOOST_AUTO_TEST_CASE(it_survives_resizing_and_suspending) {
    Tmux terminal(*this, "sh -i");
    terminal.type("hanji room.hanji\r");
    terminal.await_text("saved");
    terminal.tmux({"resize-window", "-x", "40", "-y", "10"});
    terminal.await_text("Text B L A");
    terminal.press({"PgDn", "PgDn", "l", "o", "w"});
    terminal.await_text("low");
    terminal.tmux({"resize-window", "-x", "80", "-y", "24"});
    terminal.await_text("Text Box Line");
    terminal.press({"C-\\"});
    terminal.await_text("Stopped");
    terminal.type("fg\r");
    terminal.await_text("Text Box Line");
    terminal.press({"Left", "g"});
    terminal.await_text("log");
}

BOOST_AUTO_TEST_CASE(a_hang_up_keeps_the_stroke_in_hand) {
    const std::string room = serve();
    ClientOptions options;
    options.reports = every_entry;
    Client watcher = connect("watcher", options);
    {
        Tmux terminal(*this, "exec hanji join " + room);
        terminal.await_text("saved");
        terminal.press({"M-p", "Enter", "Right", "Right"});
        terminal.await_text("███");
    }
    while (watcher.view().seq < 3)
        BOOST_TEST_REQUIRE(!must(watcher.wait_for_events(std::chrono::minutes(1))).empty());
    BOOST_TEST(rows_of(watcher.view().canvas()).starts_with("███ "));
}

BOOST_AUTO_TEST_CASE(a_copy_reaches_the_system_clipboard) {
    Tmux terminal(*this, "hanji");
    terminal.tmux({"set", "-s", "set-clipboard", "on"});
    terminal.await_text("saved");
    terminal.type("한a");
    terminal.press({"Left", "S-Home", "C-c"});
    terminal.await_text("Copied 3x1");
    BOOST_TEST(terminal.tmux({"show-buffer"}) == "한a");
}

BOOST_AUTO_TEST_SUITE_END()
