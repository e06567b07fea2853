#include "tests/support/editor_rig.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(menu_suite, TwoEditors)

BOOST_AUTO_TEST_CASE(every_action_is_found_by_its_name_and_shown_whole_with_its_keys) {
    for (const editor::ActionGroup& group : editor::action_groups()) {
        for (const editor::Action& action : group.actions) {
            if (action.name == "menu") continue;
            ann.press("Ctrl-U");
            ann.type(action.name);
            const std::string row = ann.frame().row_text(ann.place_of("│ > ").y - 1);
            BOOST_TEST(contains(row, action.summary));
            for (const std::string& key : ann.context().options().keymap.keys_of(action.name))
                BOOST_TEST(contains(row, key));
            ann.press("Esc");
        }
    }
}

BOOST_AUTO_TEST_CASE(a_diagram_is_drawn_without_alt_or_shift) {
    ann.type(
        "\x15"
        "box\rone\x15"
        "below connected\rtwo\x15"
        "resize box\r");
    ann.press("Right Right Enter");
    BOOST_TEST(bob.picture() ==
               "┌─────┐\n│ one │\n└──┬──┘\n   │\n   │\n   ▼\n┌───────┐\n│  two  │\n└───────┘");
}

BOOST_AUTO_TEST_CASE(the_mouse_alone_reaches_any_action) {
    ann.type("a");
    ann.click(ann.place_of(" Menu "));
    ann.click(ann.place_of("more ↓"));
    BOOST_TEST(!contains(ann.screen(), "Undo your last step"));
    ann.click(ann.place_of("Cells and canvas"));
    ann.click(ann.place_of("Insert a row"));
    BOOST_TEST(bob.picture() == "\na");
    ann.click(ann.place_of(" Menu "));
    ann.click({1, 1});
    BOOST_TEST(!ann.context().dialog);
}

BOOST_AUTO_TEST_CASE(a_search_takes_keys_and_either_spelling_and_may_find_nothing) {
    ann.type(
        "\x15"
        "COLOR alt-x");
    BOOST_TEST(contains(ann.screen(), "> Swap the two colours"));
    ann.type("zz\r");
    BOOST_TEST(contains(ann.screen(), "No action has these words"));
    ann.press("Ctrl-U");
    BOOST_TEST(!ann.context().dialog);
}

BOOST_AUTO_TEST_CASE(the_words_that_people_try_find_what_they_mean) {
    for (const auto& [words, found] : {std::pair{"large", "Large letters"},
                                       {"box", "Box tool"},
                                       {"undo", "Undo your"},
                                       {"save as", "Export"},
                                       {"gif", "Export"},
                                       {"invite", "Share"}}) {
        ann.type(fmt::format("\x15{}", words));
        BOOST_TEST(contains(ann.screen(), fmt::format("│ > {}", found)), words);
        ann.press("Esc");
    }
    ann.command("share-room");
    BOOST_TEST(ann.asked.size() == 1U);
}

BOOST_AUTO_TEST_CASE(an_empty_canvas_says_how_to_begin_until_somebody_does) {
    BOOST_TEST(contains(ann.screen(), "Alt-B   start a box"));
    bob.type("a");
    BOOST_TEST(!contains(ann.screen(), "start a box"));
    bob.press("Ctrl-Z");
    BOOST_TEST(!contains(ann.screen(), "start a box"));
}

BOOST_AUTO_TEST_CASE(a_long_warning_is_read_whole_and_again) {
    ann.size = {40, 10};
    ann.context().notices.warn(
        "logo.ans: 160 columns do not fit this 80-column room; add --grow or --crop");
    for (int reading = 0; reading < 2; ++reading) {
        BOOST_TEST(contains(ann.screen(), "logo.ans: 160 columns"));
        BOOST_TEST(contains(ann.screen(), "--crop"));
        ann.press("Esc");
        BOOST_TEST(!contains(ann.screen(), "--crop"));
        ann.command("last-warning");
    }
}

BOOST_AUTO_TEST_SUITE_END()
