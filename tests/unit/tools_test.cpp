#include <random>

#include "common/diagram/line_glyphs.hpp"
#include "common/script/parser.hpp"
#include "tests/support/editor_rig.hpp"

using namespace hanji;

namespace {

struct Drawing : TwoEditors {
    Style style_at(Point place) { return ann.context().canvas().at(place - Point{1, 1}).style(); }
};

constexpr std::string_view three_boxes =
    "┌────────┐      ┌────────┐      ┌────────┐\n"
    "│ Client ├─────►│ Server ├─────►│  Log   │\n"
    "└────────┘      └────────┘      └────────┘";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tools_suite, Drawing)

BOOST_AUTO_TEST_CASE(three_labelled_boxes_take_few_keys) {
    ann.press("Alt-B C l i e n t Alt-Shift-Right S e r v e r Ctrl-N L o g");
    BOOST_TEST(bob.picture() == three_boxes);
    BOOST_TEST(ann.keystrokes == 18);
}

BOOST_AUTO_TEST_CASE(three_labelled_boxes_take_five_drags) {
    ann.click(ann.place_of("Box"));
    int left = 1;
    for (const char* label : {"Client", "Server", "Log"}) {
        ann.drag({left, 1}, {left + 9, 3});
        ann.type(label);
        left += 16;
    }
    ann.click(ann.place_of("Arrow"));
    ann.drag({5, 2}, {20, 2});
    ann.drag({26, 2}, {33, 2});
    BOOST_TEST(bob.picture() == three_boxes);
}

BOOST_AUTO_TEST_CASE(every_line_glyph_has_its_arms) {
    BOOST_TEST((arms_of(Glyph(U'╞')) ==
                Arms{Weight::single, Weight::doubled, Weight::single, Weight::none}));
    BOOST_TEST((arms_of(Glyph(U'╄')) ==
                Arms{Weight::heavy, Weight::heavy, Weight::single, Weight::single}));
    std::u32string repeats;
    for (char32_t code = U'─'; code <= U'╿'; ++code) {
        const auto arms = arms_of(Glyph(code));
        if (!arms || glyph_with(*arms) != code) repeats += code;
    }
    BOOST_TEST((repeats == U"┄┅┆┇┈┉┊┋╌╍╎╏╭╮╯╰╱╲╳"));
}

BOOST_AUTO_TEST_CASE(a_shape_is_a_preview_until_it_is_let_go) {
    ann.press("Alt-B Right*2 Down Tab");
    BOOST_TEST(contains(ann.screen(), "╔═╗"));
    BOOST_TEST(bob.picture() == "");
    ann.press("Esc");
    BOOST_TEST(!contains(ann.screen(), "╔═╗"));
    BOOST_TEST(ann.context().cursor.place() == Point{});
    ann.mouse(Mouse::Action::press, {1, 1});
    ann.mouse(Mouse::Action::drag, {5, 5});
    ann.press("Esc");
    ann.mouse(Mouse::Action::release, {5, 5});
    ann.drag({3, 3}, {3, 3});
    BOOST_TEST(ann.context().room().seq == 0U);
}

BOOST_AUTO_TEST_CASE(a_connector_leaves_a_wall_at_a_right_angle) {
    ann.command("box 1 1 5 3");
    ann.click(ann.place_of("Line"));
    ann.drag({3, 3}, {6, 4});
    BOOST_TEST(ann.picture() == "┌───┐\n│   │\n└─┬─┘\n  └───");
}

BOOST_AUTO_TEST_CASE(a_fast_drag_leaves_no_gaps_and_is_one_step) {
    ann.press("Alt-P Ctrl-B #");
    ann.drag({1, 1}, {9, 2});
    BOOST_TEST(bob.picture() == "####\n    #####");
    ann.drag({2, 1}, {3, 1}, Mouse::Button::right);
    BOOST_TEST(bob.picture() == "#  #\n    #####");
    ann.press("Ctrl-Z Ctrl-Z");
    BOOST_TEST(bob.picture() == "");
}

BOOST_AUTO_TEST_CASE(every_tool_works_by_keys_alone) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"Alt-L Right*2 Down Space Enter", "│\n└──"},
        {"Alt-P Alt-1 Enter Right Down Enter", "░░\n ░"},
        {"a b c Home Alt-E Enter Right Enter", "  c"},
        {"Alt-S Right*2 Down*2 x Enter", "x\n x\n  x"},
        {"Alt-R Right*2 Down*2 Enter", "███\n█ █\n███"},
        {"Alt-R Right*2 Down*2 Tab Enter", "███\n███\n███"},
        {"Alt-O Right*4 Down*2 o Enter", " ooo\no   o\n ooo"},
        {"a a b Home Alt-F F2 Enter", "▒▒b"},
        {"q Home Alt-I Right Alt-P Enter Enter", "qq"},
        {"Alt-H Enter Down Right Down Enter", "█▄\n ▀"},
        {"Alt-D Enter Right Enter Enter Enter", "░▒"},
        {"a Left Alt-+ Alt-+ Alt-- Alt-U Right B Left Alt-Shift-U", "Bb"},
        {"Alt-G F1 Alt-5 F2", "┌─┐"},
        {"a Alt-Down Left Alt-Right Alt-Right Alt-Left", "\n a"},
    };
    for (const auto& [keys, picture] : cases) {
        ManualRoom own_room;
        EditorRig rig(own_room, "ann");
        rig.press(keys);
        BOOST_TEST(rig.picture() == picture, keys << " gave\n" << rig.picture());
    }
}

BOOST_AUTO_TEST_CASE(colours_come_from_the_picker_the_palette_and_the_eyedropper) {
    ann.press("Alt-C Down Right*3 Tab # 1 0 2 0 3 0 Enter a");
    BOOST_TEST(style_at({1, 1}).foreground == Colour::indexed(19));
    BOOST_TEST(style_at({1, 1}).background == Colour(Rgb{0x10, 0x20, 0x30}));
    const Point first_swatch = ann.place_of("Back") + Point{7, 0};
    ann.click(first_swatch + Point{2, 0});
    BOOST_TEST(contains(ann.screen(), "Foreground: red"));
    ann.click(first_swatch, Mouse::Button::right);
    ann.type("한");
    BOOST_TEST((style_at({2, 1}) == Style{Colour::indexed(1)}));
    ann.click(ann.place_of("Pick"));
    ann.drag({1, 1}, {1, 1});
    ann.click(ann.place_of("Tint"));
    ann.drag({3, 1}, {3, 1});
    BOOST_TEST((style_at({2, 1}) == style_at({1, 1})));
    BOOST_TEST(ann.picture() == "a한");
}

BOOST_AUTO_TEST_CASE(insert_mode_keeps_the_box_whole) {
    ann.press("Alt-B Right*7 Down*2 b c Left*2 Insert 한 a");
    BOOST_TEST(ann.picture() == "┌───────┐\n│ 한abc │\n└───────┘");
    ann.press("Backspace Delete");
    BOOST_TEST(contains(ann.picture(), "│  한c  │"));
}

BOOST_AUTO_TEST_CASE(a_selection_is_copied_pasted_flipped_filled_and_cut) {
    ann.press("( Space b Home Shift-Right*2 Ctrl-C");
    BOOST_TEST(ann.editor.take_requests().clipboard.value_or("") == "( b");
    ann.press("Down Home x x x Home Ctrl-V Tab Enter Ctrl-K Right*2 Alt-|");
    BOOST_TEST(bob.picture() == "( b\nbx)");
    ann.click(ann.place_of("Fill"));
    BOOST_TEST(bob.picture() == "( b\n███");
    ann.drag({1, 1}, {1, 2});
    ann.click(ann.place_of("Cut"));
    BOOST_TEST(bob.picture() == "  b\n ██");
}

BOOST_AUTO_TEST_CASE(a_lifted_selection_hides_nothing) {
    bob.type("art");
    ann.drag({1, 1}, {3, 1});
    ann.press("Alt-M Down");
    BOOST_TEST(bob.picture() == "art");
    bob.press("Ctrl-Z Ctrl-Y");
    ann.press("Esc");
    BOOST_TEST(contains(ann.screen().substr(0, 5), "art"));
    ann.drag({1, 1}, {3, 1});
    ann.drag({2, 1}, {4, 2});
    BOOST_TEST(bob.picture() == "\n  art");
}

BOOST_AUTO_TEST_CASE(a_bracketed_paste_is_one_block_and_one_step) {
    ann.press("Right*9");
    ann.type("\x1b[200~one\r\nt\two\r\x1b[31mred\x07\x1b[201~");
    BOOST_TEST(bob.picture() == "         one\n         t       wo\n         red");
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == "");
}

BOOST_AUTO_TEST_CASE(a_wide_screen_scrolls_and_takes_clicks_anywhere) {
    ann.command("resize 400 100");
    ann.size = {300, 30};
    ann.handle(Mouse{Mouse::Action::wheel, {}, {}, {0, 1}});
    ann.drag({250, 2}, {250, 2});
    BOOST_TEST(ann.context().cursor.place() == (Point{249, 4}));
    ann.size = {40, 10};
    ann.type("small");
    BOOST_TEST(contains(ann.screen(), "small"));
    BOOST_TEST(contains(ann.screen(), "9■0·"));
}

BOOST_AUTO_TEST_CASE(a_letter_canvas_shows_as_pixels) {
    ann.command("I 3 1");
    ann.press("Right*2 R Alt-V");
    BOOST_TEST(ann.frame().at({2, 0}).style().background == Colour(Rgb{255, 0, 0}));
    BOOST_TEST(ann.frame().at({1, 0}).style().background == Colour(Rgb{255, 255, 255}));
}

BOOST_AUTO_TEST_CASE(chat_reaches_those_here_and_those_who_come_later) {
    ann.press("Ctrl-T h i Enter");
    BOOST_TEST(contains(bob.screen(), "ann: hi"));
    room.crash();
    EditorRig late(room, "cy");
    late.press("Alt-W");
    BOOST_TEST(contains(late.screen(), "│ ann: hi"));
}

BOOST_AUTO_TEST_CASE(one_can_jump_to_and_follow_somebody) {
    bob.command("resize 500 500");
    bob.press("PgDn*5");
    ann.press("Alt-J");
    BOOST_TEST(ann.context().cursor.place() == bob.context().cursor.place());
    ann.press("Alt-Shift-J");
    bob.press("PgDn*5 f a r");
    BOOST_TEST(contains(ann.screen(), "far"));
    ann.press("Right");
    BOOST_TEST(!contains(ann.screen(), "far"));
}

BOOST_AUTO_TEST_CASE(typing_goes_on_in_place_when_a_row_is_inserted_above) {
    ann.press("Down a");
    bob.press("Alt-Down");
    ann.press("b");
    BOOST_TEST(bob.picture() == "\n\nab");
}

BOOST_AUTO_TEST_CASE(every_action_has_a_name_and_keys_of_its_own) {
    const auto keymap = editor::Keymap::standard();
    for (const auto& group : editor::action_groups()) {
        for (const editor::Action& action : group.actions) {
            BOOST_TEST(!parse_line(action.name).has_value(), action.name);
            BOOST_TEST(
                std::ssize(keymap.keys_of(action.name)) == std::ranges::count(action.keys, ' ') + 1,
                action.name);
            for (const std::string& name : keymap.keys_of(action.name)) {
                BOOST_TEST(keymap.action_of(KeyPress::parse(name).value()) == &action, name);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(random_input_keeps_every_screen_in_step) {
    std::vector<KeyPress> keys;
    for (const auto& group : editor::action_groups()) {
        for (const auto& action : group.actions)
            keys.push_back(
                KeyPress::parse(ann.context().options().keymap.key_of(action.name)).value());
    }
    for (char32_t code = key::enter; code < key::f1; ++code)
        keys.insert(keys.end(), {{code}, {code}, {code, modifier::shift}, {U'한'}, {'a'}});
    std::mt19937 random(3);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    ann.command("new 12 6");
    for (int round = 0; round < 6000; ++round) {
        EditorRig& rig = round / 20 % 2 == 0 ? ann : bob;
        if (round % 50 == 0) rig.size = {1 + below(50), 1 + below(14)};
        if (below(3) > 0) rig.handle(keys[below(keys.size())]);
        if (below(3) == 0)
            rig.handle(Mouse{static_cast<Mouse::Action>(below(4)),
                             {below(20), below(14)},
                             static_cast<Mouse::Button>(below(3))});
    }
    // The two may be on different layers and frames.
    ann.frame();
    bob.frame();
    BOOST_TEST((ann.context().room().artwork == bob.context().room().artwork));
    BOOST_TEST(ann.context().room().seq > 200U);
}

BOOST_AUTO_TEST_SUITE_END()
