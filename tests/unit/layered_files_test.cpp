// Layers and frames on their way into and out of files.

#include <fmt/ranges.h>

#include "client/report/export.hpp"
#include "common/canvas/plain_text.hpp"
#include "tests/support/pictures.hpp"

using namespace hanji;
using namespace std::chrono_literals;

namespace {

/// A layer is "base", "top", a hidden "notes" or the reference "photo". There are two frames.
Artwork layered() {
    const Structure structure{{{},
                               {1, "top"},
                               {.id = 2, .name = "notes", .is_hidden = true},
                               {.id = 3, .name = "photo", .is_reference = true}},
                              {{0, 250ms}, {7, 40ms}}};
    const auto plane = [](std::string_view script) {
        return drawn(script, Canvas({4, 2}, Cell::empty()));
    };
    return must(Artwork::make({4, 2}, structure,
                              {{main_plane, drawn("new 4 2\ntext 1 1 abc")},
                               {{1, 0}, plane("text 2 1 \"X \"")},
                               {{2, 0}, plane("put 1 1 n")},
                               {{3, 0}, plane("row 1 p")},
                               {{1, 7}, plane("put 2 2 Y")}}));
}

class LayeredFiles : public Pictures {
public:
    Result<std::string> exported(const ExportSettings& settings) {
        Losses losses;
        auto bytes = export_picture(must(picture_of(layered())), settings, losses);
        lost = fmt::to_string(fmt::join(losses.messages(), "\n"));
        return bytes;
    }

    std::string lost;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(layered_files_suite, LayeredFiles)

BOOST_AUTO_TEST_CASE(an_export_can_choose_a_frame_and_a_layer) {
    BOOST_TEST(must(exported({})) == "aX\n\n");
    BOOST_TEST(lost == "of its 2 frames, all but frame 1 are left out; --frame chooses another");
    BOOST_TEST(must(exported({.frame = 2})) == "\n Y\n");
    BOOST_TEST(lost == "");
    BOOST_TEST(must(exported({.layer = "base"})) == "abc\n\n");
    BOOST_TEST(must(exported({.trim = true, .frame = 1, .layer = "Notes"})) == "n\n");
    BOOST_TEST(fails_with(exported({.frame = 3}), "no frame 3"));
    BOOST_TEST(fails_with(exported({.layer = "sky"}), "no layer"));
    BOOST_TEST(fails_with(exported({.layer = "photo"}), "is a reference"));
}

BOOST_AUTO_TEST_CASE(rexpaint_keeps_layers_and_what_is_transparent) {
    const Artwork again = must(try_read(must(exported({.format = "xp", .frame = 1})), "a")).artwork;
    BOOST_TEST(lost == "xp cannot hide a layer, so hidden ones are left out");
    BOOST_REQUIRE(again.structure().layers.size() == 2);
    BOOST_TEST(plain_text(again.plane(main_plane)) == "abc\n\n");
    BOOST_TEST(plain_text(again.canvas()) == "aX\n\n");
    BOOST_TEST(again.plane({1, 0}).at({0, 0}).is_empty());
    BOOST_TEST(!again.plane({1, 0}).at({2, 0}).is_empty());
}

BOOST_AUTO_TEST_CASE(a_half_block_in_rexpaint_shows_the_layer_below) {
    const Artwork artwork =
        must(Artwork::make({1, 1}, {{{}, {1, "top"}}},
                           {{main_plane, drawn("new 1 1\ncolour #010203\nput 1 1 █")},
                            {{1, 0}, drawn("new 1 1\ncolour #040506\nput 1 1 ▀")}}));
    BOOST_TEST((read(write(must(picture_of(artwork)), "xp"), "a") == artwork.canvas()));
}

BOOST_AUTO_TEST_CASE(saving_names_the_layers_that_a_file_cannot_hold) {
    const Picture picture = must(picture_of(layered(), 1));
    write(picture, "ans", {.in_place = true});
    BOOST_TEST(warnings() ==
               "the hidden layer 'notes' is left out\nthe reference layer 'photo' is left out\n"
               "its 2 layers become one, without what they cover");
    const std::string bytes = write(picture, "xp", {.in_place = true});
    BOOST_TEST(contains(warnings(), "hidden ones will show"));
    BOOST_TEST(plain_text(read(bytes, "a")) == "nX\n\n");
}

BOOST_AUTO_TEST_CASE(durdraw_keeps_frames_and_their_durations) {
    const Artwork again =
        must(try_read(must(exported({.format = "dur", .trim = true})), "a")).artwork;
    BOOST_TEST(lost == "");
    BOOST_TEST((again.structure().frames == std::vector<Frame>{{0, 250ms}, {1, 40ms}}));
    BOOST_TEST(rows_of(again.flattened(0)) == "aX|  ");
    BOOST_TEST(rows_of(again.flattened(1)) == "  | Y");
}

BOOST_AUTO_TEST_CASE(a_cast_of_several_frames_is_the_animation) {
    const auto lines = lines_of(must(exported({.format = "cast"})));
    BOOST_REQUIRE(lines.size() == 4);
    BOOST_TEST(lines[0] == R"({"version":2,"width":4,"height":2})");
    BOOST_TEST(lines[1] == R"([0.000, "o", "\u001b[0m\u001b[2J\u001b[1;1HaX"])");
    BOOST_TEST(lines[2] == R"([0.250, "o", "\u001b[1;1H  \u001b[2;2HY"])");
    BOOST_TEST(lines[3].starts_with("[0.290, "));
    BOOST_TEST(fails_with(exported({.format = "cast", .max_cells = 15}), "2 times"));
}

BOOST_AUTO_TEST_CASE(ice_colours_turn_blinking_into_bright_backgrounds) {
    Canvas canvas({1, 1});
    canvas.put({}, Cell(Glyph('a'), {Colour(), Colour::indexed(4), Style::blink}));
    for (const char* format : {"ans", "xb", "bin", "ansi"}) {
        BOOST_TEST(style_at(read(write(described(canvas, {.ice_colours = true}), format), "a"),
                            {}) == "default on bright-blue",
                   format);
    }
}

BOOST_AUTO_TEST_SUITE_END()
