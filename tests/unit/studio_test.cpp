// Layers, frames and credits in the editor.

#include "common/text/unicode.hpp"
#include "tests/support/editor_rig.hpp"

using namespace hanji;

namespace {

struct Studio : TwoEditors {
    Studio() { ann.command("new 20 4"); }

    const Artwork& artwork() { return room.room().feed().moment().artwork; }
    std::string top_row(EditorRig& rig) {
        return std::string(trimmed(rig.frame().row_text(0).substr(0, 10)));
    }
    std::vector<std::string> layer_names() {
        std::vector<std::string> names;
        for (const Layer& layer : artwork().structure().layers) names.push_back(layer.name);
        return names;
    }
};

using Names = std::vector<std::string>;

}  // namespace

BOOST_FIXTURE_TEST_SUITE(studio_suite, Studio)

BOOST_AUTO_TEST_CASE(each_person_stays_on_a_layer_of_their_own) {
    bob.type("b");
    ann.press("Alt-Shift-Y a");
    ann.type("ink\r");
    ann.press("Esc");
    ann.type("A");
    bob.press("Home");
    bob.type("bb");
    BOOST_TEST(top_row(bob) == "Ab");
    BOOST_TEST(ann.picture() == "A");
    BOOST_TEST(bob.picture() == "bb");
    ann.press("Backspace");
    BOOST_TEST(top_row(ann) == "bb");
}

BOOST_AUTO_TEST_CASE(a_new_layer_takes_typing_before_the_room_has_answered) {
    ann.settles = false;
    ann.command("layer add ink");
    ann.type("hi");
    ann.press("Alt-:");
    ann.type("!");
    BOOST_TEST(top_row(ann) == "hi!");
    room.settle();
    const auto& [layers, frames] = artwork().structure();
    BOOST_TEST(rows_of(artwork().plane({layers.at(1).id, frames.at(0).id})).starts_with("hi "));
    BOOST_TEST(rows_of(artwork().plane({layers.at(1).id, frames.at(1).id})).starts_with("hi!"));
}

BOOST_AUTO_TEST_CASE(the_pane_does_everything_by_keys_and_by_clicks) {
    ann.type("a");
    ann.press("Alt-Shift-Y a Enter n Ctrl-U");
    ann.type("top\r");
    ann.press("d");
    BOOST_TEST(layer_names() == (Names{"top", "base"}));
    ann.press("Shift-Up Down h Esc");
    BOOST_TEST(top_row(ann) == "");
    ann.type("x");
    BOOST_TEST(contains(ann.screen(), "The layer base is hidden"));
    ann.click(ann.place_of("○"));
    ann.click(ann.place_of("Lock"));
    ann.type("x");
    BOOST_TEST(contains(ann.screen(), "The layer base is locked"));
    ann.click(ann.place_of("Unlock"));
    ann.click(ann.place_of("top"));
    ann.type("t");
    ann.click(ann.place_of("Merge"));
    BOOST_TEST(layer_names() == Names{"base"});
    BOOST_TEST(ann.picture() == "at");
}

BOOST_AUTO_TEST_CASE(two_people_work_on_different_frames) {
    ann.type("1");
    ann.press("Alt-Shift-K a Esc Home");
    ann.type("2");
    bob.press("Right");
    bob.type("b");
    BOOST_TEST(top_row(ann) == "2");
    BOOST_TEST(top_row(bob) == "1b");
    BOOST_TEST(!contains(ann.frame().row_text(1), "bob"));
    bob.press("Alt-J");
    BOOST_TEST(top_row(bob) == "2");
    // The undo of a step on another frame goes there.
    bob.press("Ctrl-Z");
    BOOST_TEST(top_row(bob) == "1");
}

BOOST_AUTO_TEST_CASE(onion_skin_and_references_are_dimmed) {
    bob.press("Down*3");
    ann.command("colour #ff0000");
    ann.type("a");
    ann.command("frame add");
    ann.press("Alt-;");
    const Cell onion = ann.frame().at({0, 0});
    BOOST_TEST(onion.glyph().is('a'));
    BOOST_TEST(onion.style().foreground.rgb().red < 160);

    ann.press("Alt-; Alt-,");
    ann.command("layer add ink");
    ann.command("layer reference base");
    BOOST_TEST((ann.frame().at({0, 0}) == onion));
    BOOST_TEST(trimmed(artwork().canvas().row_text(0)).empty());
    ann.command("colour blue");
    ann.press("Home Alt-I");
    BOOST_TEST(ann.context().pen.style.foreground.name() == "#ff0000");
}

BOOST_AUTO_TEST_CASE(playing_keeps_each_frames_time_until_a_key) {
    for (const char* line :
         {"put 1 1 a", "frame time 500", "frame add", "put 1 1 b", "frame time 200"})
        ann.command(line);
    ann.settles = false;
    ann.press("Alt-'");
    std::string shown;
    for (const int ms : {199, 1, 499, 1, 200}) {
        ann.editor.update(room.now += Duration(ms), ann.size);
        shown += top_row(ann);
    }
    BOOST_TEST(shown == "baaba");
    BOOST_TEST((ann.editor.deadline() == room.now + Duration(500)));
    ann.press("Left");
    BOOST_TEST(top_row(ann) == "b");
    BOOST_TEST(!ann.editor.deadline());
}

BOOST_AUTO_TEST_CASE(the_dialog_sends_what_has_changed_as_one_step) {
    ann.press("Down*3 Alt-Shift-D");
    ann.type("Café\tann");
    bob.command("credit group \"us\"");
    ann.press("Down*3");
    ann.type("one\ttwo");
    ann.press("Down*3 Right");
    ann.type("#123456");
    ann.press("Down Space Enter");
    const Properties set = artwork().properties();
    BOOST_TEST(set.title + set.author + set.group == "Caféannus");
    BOOST_TEST(set.comments == (Names{"one", "two"}));
    BOOST_TEST(set.ice_colours);
    BOOST_TEST(set.palette.value().at(1).hex() == 0x123456U);

    bob.command("colour red");
    bob.type("r");
    BOOST_TEST(bob.frame().at({0, 0}).style().foreground.name() == "#123456");
    BOOST_TEST(artwork().canvas().at({0, 0}).style().foreground.name() == "#123456");
    BOOST_TEST(bob.editor.controls().palette[1].name() == "#123456");
    ann.press("Ctrl-Z");
    BOOST_TEST((artwork().properties() == Properties{.group = "us"}));
    BOOST_TEST(artwork().canvas().at({0, 0}).style().foreground.name() == "red");
}

BOOST_AUTO_TEST_CASE(classic_art_is_grey_on_black_on_any_screen) {
    ann.command("look theme vga");
    ann.type("a");
    BOOST_TEST(bob.frame().at({0, 0}).style().foreground.name() == "#aaaaaa");
    BOOST_TEST(ann.frame().at({5, 1}).style().background.name() == "#000000");
    BOOST_TEST((artwork().canvas().at({0, 0}) == Cell(Glyph('a'))));
}

BOOST_AUTO_TEST_CASE(a_cell_without_a_background_takes_the_colour_beneath) {
    for (const char* line : {"colour red", "row 1 █", "layer add ink", "colour blue", "pixel 1 2"})
        ann.command(line);
    const Cell both(Glyph(U'▀'), {Colour::indexed(1), Colour::indexed(4)});
    BOOST_TEST((artwork().canvas().at({0, 0}) == both));
    ann.command("put 2 1 a");
    BOOST_TEST((artwork().canvas().at({1, 0}) ==
                Cell(Glyph('a'), {Colour::indexed(4), Colour::indexed(1)})));
    ann.command("layer merge ink");
    BOOST_TEST((artwork().canvas().at({0, 0}) == both));
}

BOOST_AUTO_TEST_CASE(the_player_shows_the_frame_that_was_drawn_on) {
    for (const char* line : {"put 1 1 a", "frame add", "put 1 1 b"}) ann.command(line);
    bob.press("Ctrl-E");
    BOOST_TEST(top_row(bob) == "b");
    bob.press("Left");
    BOOST_TEST(top_row(bob) == "a");
}

BOOST_AUTO_TEST_CASE(the_key_that_stops_an_animation_is_not_typed) {
    ann.press("Alt-: Alt-'");
    BOOST_TEST(contains(ann.screen(), "any key stops"));
    ann.type("xy");
    BOOST_TEST(ann.picture() == "y");
}

BOOST_AUTO_TEST_SUITE_END()
