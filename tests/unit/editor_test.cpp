#include "tests/support/editor_rig.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(editor_suite, TwoEditors)

BOOST_AUTO_TEST_CASE(typing_shows_at_once_and_says_when_it_is_saved) {
    ann.settles = false;
    ann.type("hi한");
    BOOST_TEST(contains(ann.screen(), "hi한"));
    BOOST_TEST(contains(ann.screen(), "saving"));
    ann.settles = true;
    BOOST_TEST(contains(ann.screen(), "saved"));
    BOOST_TEST(bob.picture() == "hi한");
}

BOOST_AUTO_TEST_CASE(a_workspace_without_files_opens_no_dialog_for_them) {
    for (const char* action : {"open", "import", "export"}) {
        ann.command(action);
        BOOST_TEST(contains(ann.screen(), "This editor has no files"));
        BOOST_TEST(!ann.context().dialog);
    }
}

BOOST_AUTO_TEST_CASE(a_word_is_a_step_and_undo_returns_to_its_start) {
    ann.type("one two");
    ann.press("Ctrl-Z");
    BOOST_TEST(ann.picture() == "one");
    ann.type("six");
    BOOST_TEST(ann.picture() == "one six");
    ann.press("Ctrl-Z Ctrl-Z Ctrl-Y");
    BOOST_TEST(ann.picture() == "one");
}

BOOST_AUTO_TEST_CASE(accents_and_joined_emoji_stay_in_one_cell) {
    ann.type("e\u0301👨‍👩‍👧🇰🇷!");
    BOOST_TEST(ann.picture() == "e\u0301👨‍👩‍👧🇰🇷!");
    BOOST_TEST(ann.context().cursor.place() == (Point{6, 0}));
    ann.press("Backspace Backspace Left");
    BOOST_TEST(ann.picture() == "e\u0301👨‍👩‍👧");
    BOOST_TEST(ann.context().cursor.place() == (Point{1, 0}));
}

BOOST_AUTO_TEST_CASE(enter_and_a_fixed_edge_return_to_the_starting_column) {
    ann.command("I 5 3");
    ann.press("Right Right");
    ann.type("a\rbcdefgh");
    BOOST_TEST(ann.picture() == "OOaOO\nOObcd\nOOefg");
    BOOST_TEST(contains(ann.screen(), "The canvas ends here"));
}

BOOST_AUTO_TEST_CASE(the_view_follows_the_cursor_over_a_large_canvas) {
    ann.command("new 30000 2000");
    ann.command("text 29996 2000 faint");
    ann.press("Ctrl-End");
    BOOST_TEST(contains(ann.screen(), "faint"));
    BOOST_TEST(contains(ann.screen(), "30000,2000"));
    bob.command("new 4 4");
    BOOST_TEST(contains(ann.screen(), " 4,4 "));
}

BOOST_AUTO_TEST_CASE(a_cursor_has_its_name_where_that_hides_nothing) {
    ann.command("text 1 3 \"some words\"");
    bob.press("Down Down Right");
    BOOST_TEST(contains(ann.screen(), "\n @bob "));
    BOOST_TEST(contains(ann.screen(), "some words"));
    BOOST_TEST(contains(ann.screen(), "ann bob"));
}

BOOST_AUTO_TEST_CASE(one_hears_who_undid_ones_step) {
    ann.type("mine");
    bob.press("Ctrl-Z");
    BOOST_TEST(contains(bob.screen(), "nothing of yours to undo"));
    bob.press("Alt-Z");
    BOOST_TEST(contains(ann.screen(), "bob undid your step"));
    BOOST_TEST(ann.editor.deadline().has_value());
    room.now += std::chrono::seconds(20);
    BOOST_TEST(!contains(ann.screen(), "undid"));
    BOOST_TEST(!ann.editor.deadline().has_value());
}

BOOST_AUTO_TEST_CASE(quitting_with_edits_stranded_takes_two_presses) {
    room.disconnect(ann.member);
    ann.type("ab");
    BOOST_TEST(contains(ann.screen(), "reconnecting, 2 unsaved"));
    ann.press("Ctrl-Q");
    BOOST_TEST(!ann.editor.take_requests().quit);
    ann.press("Ctrl-Q");
    BOOST_TEST(ann.editor.take_requests().quit);
}

BOOST_AUTO_TEST_CASE(the_prompt_completes_recalls_and_explains) {
    ann.type("\x10upp\t");
    BOOST_TEST(contains(ann.screen(), "upper X Y: Make a letter a capital"));
    ann.press("Esc");
    ann.command("colour red");
    ann.command("put 2 1 x");
    BOOST_TEST(ann.context().canvas().at({1, 0}).style().foreground == Colour::indexed(1));
    ann.press("Ctrl-P Up Backspace y Enter");
    BOOST_TEST(ann.picture() == " y");
    ann.command("put 1");
    BOOST_TEST(contains(ann.screen(), "Y is missing"));
    ann.command("get 2 1");
    BOOST_TEST(ann.asked.size() == 1U);
}

BOOST_AUTO_TEST_CASE(only_the_answer_to_invite_is_shown_as_an_invite) {
    ann.answers.push_back({directive::Save{}, "hanji://drawn/by/hand\n"});
    BOOST_TEST(!contains(ann.screen(), "Your friend runs"));
    ann.answers.push_back({order::Invite{}, "hanji://secret@host/main\n"});
    BOOST_TEST(contains(ann.screen(), "Your friend runs"));
    BOOST_TEST(ann.editor.take_requests().clipboard.value_or("") == "hanji://secret@host/main");
}

BOOST_AUTO_TEST_CASE(a_paste_leaves_out_whole_escape_sequences) {
    ann.handle(Paste{"a\x1b[1;31mb\x1b]8;;https://example.org\x1b\\c\x1b(Bd\x1b["});
    BOOST_TEST(ann.picture() == "abcd");
}

BOOST_AUTO_TEST_CASE(help_lists_the_keys_and_types_nothing) {
    ann.press("Ctrl-G");
    BOOST_TEST(contains(ann.screen(), "Undo your last step"));
    ann.press("End");
    BOOST_TEST(contains(ann.screen(), "End the script"));
    ann.press("x");
    BOOST_TEST(ann.picture() == "");
}

BOOST_AUTO_TEST_CASE(no_screen_is_too_small) {
    for (const Size size : {Size{1, 1}, Size{2, 3}, Size{9, 2}, Size{40, 10}}) {
        ann.size = size;
        ann.press("한 Ctrl-G PgDn Esc Ctrl-U Tab 한 Esc Ctrl-P 한 Esc Down Home");
    }
    BOOST_TEST(ann.picture() == "한\n한\n한\n한");
}

BOOST_AUTO_TEST_SUITE_END()
