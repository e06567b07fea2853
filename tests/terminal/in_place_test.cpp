#include "common/system/file_identity.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

constexpr std::string_view two_diagrams =
    "f();  \n\t// +---+\n\t// | a |\n\t// +---+\ng();\n/*\n * ┌─────┐\n * │ bee │\n * └─────┘\n */";

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
    return std::string(text).replace(text.find(old), old.size(), with);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(in_place_suite, Programs)

BOOST_AUTO_TEST_CASE(a_script_edits_a_comment_and_leaves_nothing_behind) {
    write("a.c", two_diagrams);
    prefix = {"env", "TMPDIR=" + folder().native()};
    const FileStamp before = stamp_of(path("a.c"));
    BOOST_TEST(hanji({"run", "--edit", "a.c:3:9:"}, "undo\nget 3 2\n") == "a\n");
    BOOST_TEST(call({"run", "--strict", "--edit", "a.c:3"}, "text 1 1 x\nfly\n").status == 1);
    BOOST_TEST(contains(call({"run", "--edit", "a.c:8"}, "text 1 4 */\n").err,
                        "a.c:7-9: not saved: row 4 has */"));
    BOOST_TEST(call({"run", "--strict", "--edit", "a.c:8"}, "colour red\nput 1 4 x\n").status == 1);
    BOOST_TEST((stamp_of(path("a.c")) == before));

    hanji({"run", "--edit", "a.c", "--lines", "3-4"}, "delete row 2\n");
    BOOST_TEST(read("a.c") == replaced(two_diagrams, "\t// +---+\ng", "g"));
    BOOST_TEST(std::ranges::distance(std::filesystem::directory_iterator(folder())) == 1);
}

BOOST_AUTO_TEST_CASE(a_name_that_ends_in_a_number_is_a_name) {
    write("a", "one\n\nthree\n");
    write("a:3", "other\n");
    hanji({"run", "--edit", "a:3"}, "put 1 1 O\n");
    BOOST_TEST(read("a") + read("a:3") == "one\n\nthree\nOther\n");
    BOOST_TEST(contains(call({"run", "--edit", "a:9"}).err, "a: there is no line 9"));
    BOOST_TEST(call({"run", "--edit", "a:0"}).status == 2);
    BOOST_TEST(call({"run", "--edit", "a:1", "--lines", "1-2"}).status == 2);
}

BOOST_AUTO_TEST_CASE(a_script_does_not_replace_what_changed_while_it_ran) {
    write("a.c", two_diagrams);
    Process script({"hanji", "run", "--edit", "a.c:2"}, folder());
    BOOST_TEST(script.ask("put 3 2 x\nget 3 2\n") == "x");
    write("a.c", replaced(two_diagrams, "| a |", "| b |"));
    BOOST_TEST(contains(script.finish().err, "these lines have changed on disk"));
    BOOST_TEST(contains(read("a.c"), "| b |"));
}

BOOST_AUTO_TEST_CASE(a_chosen_diagram_is_saved_among_the_changes_of_others) {
    write("a.c", two_diagrams);
    Tmux terminal(*this, "hanji a.c");
    terminal.await_text("2  lines 7-9  bee");
    terminal.press({"Down", "Enter"});
    terminal.await_text("a.c:7-9");
    terminal.press({"Down", "Down", "Down", "x", "C-s"});
    terminal.await_text("Saved a.c:7-10");
    const std::string saved = replaced(two_diagrams, " */", " * x\n */");
    BOOST_TEST(read("a.c") == saved);

    write("a.c", "// new\n" + saved);
    terminal.press({"y", "C-s"});
    terminal.await_text("Saved a.c:8-11");
    BOOST_TEST(read("a.c") == "// new\n" + replaced(saved, "* x", "* xy"));

    write("a.c", replaced(saved, "bee", "wasp") + "\nend");
    terminal.press({"C-s"});
    terminal.await_text("these lines have changed on disk");
    terminal.press({"y"});
    terminal.await_text("Saved a.c:7-10");
    BOOST_TEST(read("a.c") == replaced(saved, "* x", "* xy") + "\nend");
}

BOOST_AUTO_TEST_CASE(a_draft_belongs_to_its_passage_wherever_that_goes) {
    write("a.c", two_diagrams);
    Tmux terminal(*this, "hanji a.c:2; sed -i '1i top' a.c; hanji a.c:8; hanji a.c:3");
    terminal.await_text("| a |");
    terminal.press({"x", "C-q", "C-q"});
    terminal.await_text("bee");
    terminal.press({"C-q"});
    terminal.await_text("a.c:3-5 has unsaved edits from last time. Recover");
    terminal.press({"Enter"});
    terminal.await_text("modified");
    terminal.press({"C-s"});
    terminal.await_text("Saved a.c:3-5");
    BOOST_TEST(contains(read("a.c"), "top\nf();  \n\t// x"));
}

BOOST_AUTO_TEST_CASE(as_an_editor_it_opens_any_file_whole_at_a_line) {
    write("a.c", two_diagrams);
    Tmux terminal(*this, "hanji +5 a.c && hanji +1 new:file.png");
    terminal.await_text("1,5");
    terminal.press({"h", "C-s", "C-q"});
    terminal.await_text("new:file.png");
    BOOST_TEST(read("a.c") == replaced(two_diagrams, "g()", "h()"));
    terminal.press({"x", "C-s"});
    terminal.await_text("Saved");
    BOOST_TEST(read("new:file.png") == "x\n");
}

BOOST_AUTO_TEST_CASE(a_filter_gives_back_what_was_saved_or_else_its_input) {
    write("in", "  # ab \r\n  #\t\r\n  # cd");
    Tmux terminal(*this,
                  "hanji - <in >saved; echo ef | hanji - >kept 2>&1; "
                  "TERM=dumb hanji - <in >failed 2>&1; echo status $?");
    terminal.await_text("cd");
    terminal.press({"Down", "Down", "x", "C-s", "C-q"});
    terminal.await_text("ef");
    terminal.press({"x", "C-q", "C-q"});
    terminal.await_text("status 1");
    BOOST_TEST(read("saved") == "  # ab \r\n  #\t\r\n  # xd");
    BOOST_TEST(read("kept") == "ef\n");
    BOOST_TEST(read("failed") == read("in"));
}

BOOST_AUTO_TEST_CASE(new_rows_of_a_go_comment_keep_its_tab) {
    write("a.go", "// Like this:\n//\n//\t+-+\n//\t+-+\nfunc f() {}\n");
    write("script", "text 20 5 deep\n");
    hanji({"run", "script", "--strict", "--edit", "a.go:3"});
    BOOST_TEST(read("a.go") ==
               "// Like this:\n//\n//\t+-+\n//\t+-+\n//\t              deep\nfunc f() {}\n");
}

BOOST_AUTO_TEST_SUITE_END()
