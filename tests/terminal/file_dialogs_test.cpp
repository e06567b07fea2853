#include "tests/support/private_server.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(file_dialogs_suite, Programs)

BOOST_AUTO_TEST_CASE(an_imported_picture_floats_and_is_one_step) {
    write("art/wide.txt", "left" + std::string(300, ' ') + "right\n");
    Tmux terminal(*this, "hanji a.hanji; echo ended");
    terminal.await_text("saved");
    terminal.press({"M-I"});
    terminal.type("none\r");
    terminal.await_text("none: No such file");
    terminal.press({"C-u", "a", "r", "Tab"});
    terminal.await_text("art/wide.txt");
    terminal.press({"Tab", "Enter"});
    terminal.await_text("Enter drops");
    terminal.press({"Down", "Right", "Enter", "C-q"});
    terminal.await_text("ended");
    BOOST_TEST(script("find left\nfind right\nundo\nfind left\nfind right\n", "a.hanji") ==
               "2\t2\n306\t2\n");
}

BOOST_AUTO_TEST_CASE(export_writes_the_selection_and_asks_before_it_replaces) {
    write("a.txt", "┌┐ab\n");
    write("old.txt", "precious");
    Tmux terminal(*this, "hanji a.txt");
    terminal.await_text("┌┐ab");
    terminal.press({"S-Right", "M-E"});
    terminal.type("a.txt\r");
    terminal.await_text("being edited");
    terminal.type("x\r");
    terminal.await_text("the extension of a format");
    terminal.press({"C-u"});
    terminal.type("old.txt");
    terminal.press({"M-a", "Enter"});
    terminal.await_text("old.txt exists");
    BOOST_TEST(read("old.txt") == "precious");
    terminal.press({"y"});
    terminal.await_text("Exported old.txt");
    BOOST_TEST(read("old.txt") == "++\n");

    terminal.press({"M-E"});
    terminal.type("a.svg");
    terminal.press({"M-s", "C-o", "v", "M-b", "Enter"});
    terminal.await_text("Exported a.svg");
    BOOST_TEST(read("a.svg") == hanji({"export", "a.txt", "--format", "svg", "--trim", "--vector",
                                       "--transparent"}));
}

BOOST_AUTO_TEST_CASE(open_guards_unsaved_work_and_lists_what_was_edited) {
    const std::string room = serve();
    script("text 1 1 remote\n", room);
    write("a.txt", "first\n");
    Tmux terminal(*this, fmt::format("hanji join {}", room));
    terminal.await_text("remote");
    const auto open = [&](const std::string& keys) {
        terminal.press({"C-p"});
        terminal.type("open\r" + keys);
    };
    open("a.txt\r");
    terminal.await_text("first");
    terminal.type("F");
    open("");
    terminal.await_text(room);
    terminal.press({"Down", "Enter"});
    terminal.await_text("Not saved. Ctrl-S saves; Y opens it");
    terminal.press({"C-s"});
    terminal.await_text("remote");
    BOOST_TEST(read("a.txt") == "First\n");

    const auto writer = bot("busy.hanji", "bob");
    writer->ask("seq\n");
    open("busy.hanji\r");
    terminal.await_text("busy.hanji: locked");
    BOOST_TEST(contains(terminal.screen(), "remote"));
}

BOOST_FIXTURE_TEST_CASE(the_recent_rooms_hold_no_invites, PrivateServer) {
    Tmux(*this, "hanji join " + owner).await_text("saved");
    const Address invite = must(Address::parse(owner));
    BOOST_TEST(read(".local/state/hanji/recent") == invite.text() + '\n');
    BOOST_TEST(!contains(read(".local/state/hanji/recent"), invite.token));
}

BOOST_AUTO_TEST_SUITE_END()
