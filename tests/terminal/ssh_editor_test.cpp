#include <csignal>

#include <fmt/ranges.h>

#include "tests/support/gateway.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

struct SshEditor : WithGateway {
    std::string command(const std::string& user = "test", const std::string& key = "key") const {
        return fmt::format("{} {}@127.0.0.1", fmt::join(ssh(key), " "), user);
    }

    static void give_name(Tmux& guest, const std::string& name) {
        guest.await_text("What is your name?");
        guest.type(name + '\r');
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ssh_editor_suite, SshEditor)

BOOST_AUTO_TEST_CASE(the_screen_is_that_of_a_local_editor) {
    const std::string room = serve_open();
    script(
        "node 2 2 \"한글 😀\"\ncolour #ff8800 blue\ntext 70 3 \"to the edge\"\n"
        "colour 200\ntext 2 8 \"é漢\"",
        room);
    const auto screen_after_keys = [&](const std::string& program) {
        Tmux pane(*this, "TERM=tmux-256color " + program);
        pane.await_text("saved");
        pane.press({"M-w", "Down", "S-Right", "S-Down"});
        pane.await_text("2x2");
        pane.await_text("Here: 1");
        // Two ways to draw the same screen differ in the colours of blanks, which a canvas ignores.
        write("screen.ansi", pane.tmux({"capture-pane", "-p", "-e", "-N"}));
        return hanji({"export", "screen.ansi", "--format", "ansi"});
    };
    const std::string local = screen_after_keys("hanji join " + room + " --name cy");
    BOOST_TEST(screen_after_keys(command() + " -t edit --name cy") == local);
}

BOOST_AUTO_TEST_CASE(a_guest_has_the_mouse_paste_resizing_clipboard_and_history) {
    const std::string room = serve_open();
    Tmux guest(*this, command());
    guest.tmux({"set", "-g", "set-clipboard", "on"});
    give_name(guest, "cy");
    guest.await_text("saved");
    guest.type("\x1b[<0;5;3M\x1b[<0;5;3m");
    guest.tmux({"set-buffer", "pasted\nlines"});
    guest.tmux({"paste-buffer", "-p", "-d"});
    guest.await_text("    lines");
    guest.type("\x1b[<0;5;3M\x1b[<32;10;3M\x1b[<0;10;3m");
    guest.press({"C-c", "Right"});
    guest.await_text("11,3");
    BOOST_TEST(guest.tmux({"show-buffer"}) == "pasted");

    guest.tmux({"resize-window", "-x", "110", "-y", "30"});
    guest.await(
        [](const std::string& screen) { return contains(lines_of(screen).back(), "saved"); });
    guest.await_text("Diagram:");
    guest.press({"C-e"});
    guest.await_text("1/1");
    guest.type("q");
    guest.await_text("Diagram:");
    guest.type("last");
    guest.press({"C-q"});
    guest.await_text("status 0");
    BOOST_TEST(!contains(guest.screen(), "Diagram:"));
    BOOST_TEST(guest.tmux({"display", "-p", "#{mouse_any_flag}#{alternate_on}#{wrap_flag}"}) ==
               "001\n");
    BOOST_TEST(contains(hanji({"export", room}), "pastedlast"));
}

BOOST_AUTO_TEST_CASE(a_key_keeps_its_name_and_nobody_else_gets_it) {
    serve_private();
    const std::string user = "test." + token("editor");
    Tmux first(*this, command(user));
    give_name(first, "cy");
    first.await_text("cy  saved");
    gateway->signal(SIGTERM);
    first.await_text("hanji: the gateway is stopping");
    BOOST_TEST(gateway->finish().status == 0);

    // ssh would refuse another host key.
    start_gateway(owner);
    Tmux again(*this, command(user));
    again.await_text("cy  saved");
    for (const char* key : {"other", ""}) {
        Tmux other(*this, command(user, key));
        give_name(other, "CY");
        other.await_text("The name CY belongs to somebody else");
        other.press({"Escape"});
        other.await_text("status 0");
    }
    hanji({"admin", owner, "kick", "cy"});
    again.await_text("hanji: an owner has removed you from the room");
    again.await_text("status 1");
}

BOOST_AUTO_TEST_CASE(what_is_typed_with_the_name_is_not_lost) {
    const std::string room = serve_open();
    BOOST_TEST(over_ssh("test", {"-tt"}, "cy\rhello").status == 0);
    BOOST_TEST(hanji({"export", room, "--trim"}) == "hello\n");
}

BOOST_AUTO_TEST_CASE(the_editor_reaches_no_file) {
    serve_open();
    Tmux guest(*this, command());
    give_name(guest, "cy");
    for (const char* line : {"S stolen.txt", "open", "import", "export"}) {
        guest.await_text("Ctrl-G help");
        guest.press({"C-p"});
        guest.type(std::string(line) + '\r');
        guest.await_text("has no files");
        guest.press({"Escape"});
    }
    guest.await_text("Ctrl-G help");
    guest.press({"C-p"});
    guest.type("suspend\rstill here");
    guest.await_text("still here");
    BOOST_TEST(!has("stolen.txt"));
}

BOOST_AUTO_TEST_SUITE_END()
