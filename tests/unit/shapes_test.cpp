// Changing diagrams in the editor.

#include "tests/support/editor_rig.hpp"

using namespace hanji;

namespace {

/// The rows of a picture that is written below its opening quote.
std::string_view rows(std::string_view picture) {
    return picture.substr(1);
}

constexpr std::string_view two_boxes = R"(
┌───┐      ┌───┐
│ a ├─────►│ b │
└───┘      └───┘)";

struct Diagram : TwoEditors {
    void paste(std::string_view picture) { ann.handle(Paste{std::string(rows(picture))}); }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(shapes_suite, Diagram)

BOOST_AUTO_TEST_CASE(one_drag_moves_a_box_and_its_line_as_one_step) {
    for (const char* line : {"box 1 1 6 3", "box 14 1 20 3", "line 6 2 14 2"}) ann.command(line);
    const std::string before = ann.picture();
    ann.mouse(Mouse::Action::press, {16, 2});
    ann.mouse(Mouse::Action::drag, {16, 5});
    BOOST_TEST(contains(ann.screen(), "┌──┴──┐"));
    BOOST_TEST(bob.picture() == before);
    ann.mouse(Mouse::Action::release, {16, 5});
    BOOST_TEST(bob.picture() == rows(R"(
┌────┐
│    ├──────────┐
└────┘          │
             ┌──┴──┐
             │     │
             └─────┘)"));
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == before);
}

BOOST_AUTO_TEST_CASE(a_box_that_cannot_land_says_why_and_stays) {
    paste(two_boxes);
    ann.mouse(Mouse::Action::press, {3, 2});
    ann.mouse(Mouse::Action::drag, {13, 3});
    BOOST_TEST(contains(ann.screen(), "the box 'b' at 12,1 is in the way"));
    ann.mouse(Mouse::Action::release, {13, 3});
    BOOST_TEST(bob.picture() == rows(two_boxes));
}

BOOST_AUTO_TEST_CASE(keys_move_and_resize_the_selected_box) {
    paste(two_boxes);
    ann.click({14, 2});
    ann.press("Right*2 Shift-Right*2");
    BOOST_TEST(contains(bob.picture(), "│ a ├───────►│  b  │"));
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == rows(two_boxes));
    // A second click leaves only the cursor.
    ann.click({14, 2});
    ann.press("Left");
    BOOST_TEST(bob.picture() == rows(two_boxes));
}

BOOST_AUTO_TEST_CASE(a_corner_or_a_wall_resizes) {
    paste(two_boxes);
    ann.drag({16, 3}, {18, 5});
    ann.drag({12, 4}, {10, 4});
    BOOST_TEST(bob.picture() == rows(R"(
┌───┐    ┌───────┐
│ a ├───►│       │
└───┘    │   b   │
         │       │
         └───────┘)"));
}

BOOST_AUTO_TEST_CASE(an_arrow_from_wall_to_wall_ends_before_the_wall) {
    ann.command("box 1 1 12 3");
    ann.command("box 21 7 32 9");
    ann.click(ann.place_of("Arrow"));
    ann.drag({6, 3}, {26, 7});
    const auto lines = lines_of(bob.picture());
    BOOST_TEST(lines.at(2) == "└────┬─────┘");
    BOOST_TEST(lines.at(5).ends_with(" ▼"));
    BOOST_TEST(lines.at(6).ends_with("┌──────────┐"));
    BOOST_TEST(ann.context().cell_at({25, 5}).glyph().text() == "▼");
}

BOOST_AUTO_TEST_CASE(a_connector_is_labelled_turned_dashed_and_removed) {
    paste(two_boxes);
    ann.drag({14, 2}, {22, 2});
    ann.click({10, 2});
    ann.press("s q l Enter");
    BOOST_TEST(contains(bob.picture(), "│ a ├──── sql ────►│ b │"));
    ann.press("Tab Alt-Shift-S");
    BOOST_TEST(contains(bob.picture(), "│ a │◄╌╌╌ sql ╌╌╌╌╌┤ b │"));
    ann.press("Delete");
    BOOST_TEST(contains(bob.picture(), "│ a │              │ b │"));
}

BOOST_AUTO_TEST_CASE(an_end_goes_to_another_box_and_a_segment_aside) {
    paste(two_boxes);
    ann.command("node 12 6 \"c\"");
    ann.drag({11, 2}, {14, 7});
    ann.drag({10, 4}, {8, 4});
    BOOST_TEST(bob.picture() == rows(R"(
┌───┐      ┌───┐
│ a ├──┐   │ b │
└───┘  │   └───┘
       │
       │
       │   ┌───┐
       └──►│ c │
           └───┘)"));
}

BOOST_AUTO_TEST_CASE(a_box_that_is_dropped_on_a_connector_goes_between) {
    for (const char* line : {"node 1 1 a", "node 21 1 b", "connect a b", "node 11 6 c"})
        ann.command(line);
    ann.drag({13, 7}, {13, 2});
    BOOST_TEST(contains(bob.picture(), "│ a ├────►│ c ├────►│ b │"));
}

BOOST_AUTO_TEST_CASE(several_boxes_are_moved_aligned_spaced_and_framed) {
    for (const char* line : {"node 2 2 a", "node 9 4 b", "node 22 3 c"}) ann.command(line);
    ann.drag({1, 1}, {28, 7});
    ann.drag({7, 2}, {9, 3});
    ann.press("Alt-Shift-A t Alt-Shift-A a Alt-Shift-F a l l Enter");
    BOOST_TEST(bob.picture() == rows(R"(
┌─ all ───────────────────────┐
│                             │
│  ┌───┐     ┌───┐     ┌───┐  │
│  │ a │     │ b │     │ c │  │
│  └───┘     └───┘     └───┘  │
│                             │
└─────────────────────────────┘)"));
    ann.click({6, 4});
    ann.click({26, 4}, Mouse::Button::right);
    ann.press("Delete");
    BOOST_TEST(contains(bob.picture(), "│            │ b │            │"));
}

BOOST_AUTO_TEST_CASE(a_copy_of_a_box_has_no_stub) {
    paste(two_boxes);
    ann.click({3, 2});
    ann.press("Ctrl-C Ctrl-D Alt-Shift-S");
    BOOST_TEST(ann.editor.take_requests().clipboard.value_or("") == "┌───┐\n│ a │\n└───┘");
    BOOST_TEST(bob.picture().ends_with("\n\n╔═══╗\n║ a ║\n╚═══╝"));
}

BOOST_AUTO_TEST_CASE(a_label_stays_centred_and_pushes_neighbours_aside) {
    paste(two_boxes);
    ann.click({3, 2});
    ann.press("Enter");
    ann.type("pple pie\rhot");
    BOOST_TEST(bob.picture() == rows(R"(
┌───────────┐    ┌───┐
│ apple pie ├───►│ b │
│    hot    │    └───┘
└───────────┘)"));
    ann.press("Backspace*2");
    BOOST_TEST(contains(bob.picture(), "│     h     │"));
    ann.press("Ctrl-Z*3");
    BOOST_TEST(bob.picture() == rows(two_boxes));
}

BOOST_AUTO_TEST_CASE(tab_goes_through_a_table_whose_columns_grow) {
    paste(R"(
+----+----+
| id |    |
+----+----+
|    |    |
+----+----+)");
    ann.press("Down Right*2");
    ann.type("\tname\t1024\tx");
    BOOST_TEST(bob.picture() == rows(R"(
+------+------+
| id   | name |
+------+------+
| 1024 | x    |
+------+------+)"));
}

BOOST_AUTO_TEST_CASE(new_lines_take_the_style_of_what_they_touch) {
    paste("\n+---+\n|   |\n+---+");
    ann.click(ann.place_of("Arrow"));
    ann.drag({3, 2}, {9, 2});
    ann.click({10, 1});
    ann.press("Alt-B b");
    BOOST_TEST(bob.picture() == "+---+    +---+\n|   +--->| b |\n+---+    +---+");
}

BOOST_AUTO_TEST_CASE(typing_goes_on_in_a_box_that_somebody_moves) {
    ann.press("Alt-B o n e");
    bob.drag({4, 2}, {14, 4});
    ann.type(" two");
    // These are on their way while it moves again.
    ann.settles = false;
    room.disconnect(ann.member);
    ann.type(" six");
    bob.drag({14, 4}, {6, 2});
    must(room.connect(ann.member));
    ann.settles = true;
    ann.type("!");
    BOOST_TEST(bob.picture() == rows(R"(
  ┌──────────────┐
  │ one two six! │
  └──────────────┘)"));
}

BOOST_AUTO_TEST_CASE(two_people_move_the_two_ends_of_an_arrow_at_once) {
    paste(two_boxes);
    ann.settles = bob.settles = false;
    room.settle();
    ann.drag({3, 2}, {3, 6});
    bob.drag({14, 2}, {20, 6});
    ann.settles = bob.settles = true;
    BOOST_TEST(ann.picture() == bob.picture());
    BOOST_TEST(bob.picture() == "\n\n\n" + std::string(R"(
┌───┐            ┌───┐
│ a ├───────────►│ b │
└───┘            └───┘)"));
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == rows(R"(
┌───┐
│ a │
└─┬─┘
  │
  │              ┌───┐
  └─────────────►│ b │
                 └───┘)"));
}

BOOST_AUTO_TEST_CASE(the_canvas_grows_under_typing_pasting_and_dragging) {
    ann.command("new 4 1");
    ann.type("abcde\rf");
    BOOST_TEST(ann.context().canvas().size() == (Size{5, 2}));
    ann.handle(Paste{"123456\n7"});
    ann.drag({1, 1}, {5, 1});
    ann.drag({2, 1}, {8, 4});
    BOOST_TEST(bob.picture() == "\nf123456\n 7\n      abcde");
    ann.press("Ctrl-Z*4");
    BOOST_TEST(bob.picture() == "");
    BOOST_TEST(bob.context().canvas().size() == (Size{4, 1}));
}

BOOST_AUTO_TEST_CASE(a_fixed_edge_cuts_nothing_off) {
    ann.command("I 4 2");
    ann.type("ab");
    ann.drag({1, 1}, {2, 1});
    ann.drag({1, 1}, {4, 2});
    ann.handle(Paste{"long"});
    BOOST_TEST(contains(ann.screen(), "That needs a canvas of 7x2"));
    BOOST_TEST(bob.picture() == "OOOO\nOOab");
}

BOOST_AUTO_TEST_CASE(find_and_go_to_move_the_cursor) {
    for (const char* line : {"new 300 200", "text 200 90 Needle", "text 9 150 needle"})
        ann.command(line);
    ann.press("Ctrl-F n e e");
    BOOST_TEST(contains(ann.screen(), "1 of 2"));
    ann.press("Down Enter");
    BOOST_TEST(ann.context().cursor.place() == (Point{8, 149}));
    ann.press("Ctrl-F x");
    BOOST_TEST(contains(ann.screen(), "Not found"));
    ann.press("Esc Alt-/ 2 0 1 , 9 0 Enter");
    BOOST_TEST(contains(ann.screen(), "Needle"));
}

BOOST_AUTO_TEST_CASE(a_room_opens_at_its_content_and_shows_what_is_out_of_sight) {
    for (const char* line : {"new 300 200", "node 200 90 start", "node 200 190 end"})
        ann.command(line);
    EditorRig late(room, "cy");
    for (const char* part : {"│ start │", "more ↓", "← @ann"})
        BOOST_TEST(contains(late.screen(), part));
    late.press("Ctrl-W");
    BOOST_TEST(contains(late.screen(), "Overview of 300x200"));
    late.press("Down*12 Enter");
    BOOST_TEST(contains(late.screen(), "│ end │"));
}

BOOST_AUTO_TEST_CASE(a_name_stays_out_of_the_box_that_its_cursor_is_in) {
    ann.command("box 1 2 20 6");
    bob.click({5, 4});
    BOOST_TEST(ann.place_of("@bob").y == 1 + 6);
}

BOOST_AUTO_TEST_CASE(a_pasted_graph_is_drawn_or_written_as_the_user_says) {
    paste("\ngraph LR\r\na --> b");
    BOOST_TEST(contains(ann.screen(), "This is Mermaid"));
    ann.press("Enter Enter");
    BOOST_TEST(contains(bob.picture(), "│ a ├───►│ b │"));
    ann.press("Ctrl-Z");
    paste("\ndigraph { a -> }");
    ann.press("D");
    BOOST_TEST(contains(ann.screen(), "Not drawn: line 1: syntax error"));
    ann.press("T");
    BOOST_TEST(bob.picture() == "digraph { a -> }");
}

BOOST_AUTO_TEST_CASE(tidy_asks_for_a_direction) {
    paste(two_boxes);
    ann.press("Alt-Shift-T D");
    BOOST_TEST(bob.picture() == rows(R"(
┌───┐
│ a │
└─┬─┘
  │
  ▼
┌───┐
│ b │
└───┘)"));
    ann.press("Ctrl-Z");
    BOOST_TEST(bob.picture() == rows(two_boxes));
}

BOOST_AUTO_TEST_SUITE_END()
