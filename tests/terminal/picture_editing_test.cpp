#include <csignal>

#include "common/canvas/plain_text.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(picture_editing_suite, Programs)

BOOST_AUTO_TEST_CASE(saving_keeps_the_format_and_the_credits) {
    const Properties credits{.title = "Logo", .author = "Me", .comments = {"Thanks"}};
    write("logo.ans", Pictures().write(described(drawn("new 9 2\ntext 1 2 ░▒▓"), credits), "ans"));
    Tmux terminal(*this, "hanji logo.ans; echo ended");
    terminal.await_text("░▒▓");
    terminal.type("hi");
    terminal.await_text("modified");
    terminal.press({"C-s"});
    terminal.await_text("Saved logo.ans");
    const Picture saved = must(Pictures().try_read(read("logo.ans"), "a"));
    BOOST_TEST(plain_text(saved.canvas) == "hi\n░▒▓\n");
    BOOST_TEST(credits_of(saved.properties()) == "Logo by Me");
    BOOST_TEST(saved.properties().comments == credits.comments);

    terminal.press({"C-p"});
    terminal.type("S copy.xb\r");
    terminal.await_text("wrote copy.xb");
    BOOST_TEST(credits_of(must(Pictures().try_read(read("copy.xb"), "a")).properties()) ==
               "Logo by Me");
    terminal.press({"C-p"});
    terminal.type("S logo.ans\r");
    terminal.await_text("being edited");

    terminal.type("한");
    terminal.press({"C-s"});
    terminal.await_text("glyphs outside CP437 become ?, at 3,1");
    terminal.press({"n", "BSpace", "C-q"});
    terminal.await_text("ended");
    BOOST_TEST(std::filesystem::is_empty(path(".local/state/hanji/drafts")));
}

BOOST_AUTO_TEST_CASE(classic_art_grows_downwards_and_keeps_its_width) {
    write("logo.ans", Pictures().write({drawn("new 4 1\ntext 1 1 ░▒▓")}, "ans"));
    Tmux terminal(*this, "hanji logo.ans");
    terminal.await_text("░▒▓");
    terminal.type("abcdef");
    terminal.press({"C-s"});
    terminal.await_text("Saved logo.ans");
    BOOST_TEST(plain_text(must(Pictures().try_read(read("logo.ans"), "a")).canvas) == "abcd\nef\n");
}

BOOST_AUTO_TEST_CASE(a_file_changed_meanwhile_is_replaced_only_when_asked_twice) {
    write("note.txt", "old\r\n");
    Tmux terminal(*this, "hanji note.txt");
    terminal.await_text("old");
    terminal.type("mine");
    Tmux(*this, "hanji ./note.txt", 200).await_text("./note.txt: locked by hanji (process ");
    write("note.txt", "theirs");
    terminal.press({"C-s"});
    terminal.await_text("has changed on disk");
    BOOST_TEST(read("note.txt") == "theirs");
    terminal.press({"y"});
    terminal.await_text("Saved note.txt");
    BOOST_TEST(read("note.txt") == "mine\r\n");
}

BOOST_AUTO_TEST_CASE(unsaved_work_is_offered_after_a_crash) {
    Tmux terminal(*this,
                  "sh -c 'echo $$ > pid; exec hanji new.txt'; stty sane; "
                  "hanji new.txt; echo ended; hanji new.txt");
    terminal.await_text("saved");
    terminal.type("precious");
    // A query is answered only when the edits before it are durable.
    terminal.press({"C-p"});
    terminal.type("get 8 1\r");
    terminal.await_text("» s");
    BOOST_REQUIRE(::kill(std::stoi(read("pid")), SIGKILL) == 0);
    terminal.await_text("[Y/n]");
    terminal.press({"Enter"});
    terminal.await_no_text("[Y/n]");
    terminal.await_text("precious");
    terminal.press({"C-q"});
    terminal.await_text("Not saved");
    terminal.press({"C-s"});
    terminal.await_text("Saved new.txt");
    BOOST_TEST(read("new.txt") == "precious\n");
}

BOOST_AUTO_TEST_CASE(keys_are_rebound_in_a_file) {
    write(".config/hanji/keys", "\xEF\xBB\xBF# Mine\r\nctrl-u  undo-mine\r\nCtrl-Z none\r\n");
    const std::string listed = hanji({"keys"});
    BOOST_TEST(contains(listed, "Ctrl-U       undo-mine"));
    BOOST_TEST(!contains(listed, "Ctrl-Z"));
    Tmux terminal(*this, "hanji a.hanji");
    terminal.await_text("saved");
    terminal.type("typo");
    terminal.await_text("typo");
    terminal.press({"C-u"});
    terminal.await_no_text("typo");

    write(".config/hanji/keys", listed + "Ctrl-U fly\n");
    BOOST_TEST(contains(call({"keys"}).err,
                        fmt::format("keys:{}: 'fly' is no action", lines_of(listed).size() + 1)));
}

BOOST_AUTO_TEST_SUITE_END()
