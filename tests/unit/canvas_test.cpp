#include <random>

#include "common/log/sealed.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;

BOOST_AUTO_TEST_SUITE(canvas_suite)

BOOST_AUTO_TEST_CASE(a_copy_keeps_its_cells_when_the_original_is_written) {
    Canvas original = drawn("new 3 1\ntext 1 1 abc");
    const Canvas copy = original;
    original.put({1, 0}, Cell(Glyph('x')));
    BOOST_TEST(rows_of(copy) == "abc");
    BOOST_TEST(rows_of(original) == "axc");
}

BOOST_AUTO_TEST_CASE(covered_tiles_become_single_values_even_at_the_edge) {
    const Canvas canvas = drawn("new 100 70\nput 99 69 a\nput 1 1 b\nrect 1 1 100 70 c");
    for_each_point(canvas.tiles(), [&](Point tile) { BOOST_TEST(canvas.tile(tile).is_uniform()); });
}

BOOST_AUTO_TEST_CASE(a_tile_reclaims_the_values_that_it_no_longer_holds) {
    Tile tile;
    for (std::uint32_t colour = 0; colour < 100'000; ++colour) {
        tile.fill(Rect::at({1, 1}), Cell(Glyph('x'), {Colour(Rgb::from_hex(colour))}));
    }
    BOOST_TEST(tile.weight() < 16'000U);
    BOOST_TEST(tile.at({1, 1}).style().foreground == Colour(Rgb::from_hex(99'999)));
}

BOOST_AUTO_TEST_CASE(growing_never_shows_what_a_shrink_cut_off) {
    Canvas canvas = drawn("new 4 2\nrect 1 1 4 2 x");
    canvas.resize({2, 1});
    canvas.resize({3, 2});
    BOOST_TEST(rows_of(canvas) == "xx |   ");
}

BOOST_AUTO_TEST_CASE(sizes_have_limits) {
    BOOST_TEST(canvas_size(32'768, 2048).has_value());
    BOOST_TEST(fails_with(canvas_size(32'769, 1), "at most 32768"));
    BOOST_TEST(fails_with(canvas_size(32'768, 2049), "too large"));
    BOOST_TEST(fails_with(canvas_size(0, 5), "at least one"));
}

BOOST_AUTO_TEST_CASE(the_hash_follows_the_cells_and_not_their_storage) {
    const Canvas direct = drawn("new 70 3\nrow 2 a");
    BOOST_TEST(direct.hash() == drawn("new 70 3\nput 66 1 z\nrow 2 a\nrow 1 \" \"").hash());
    BOOST_TEST(direct.hash() != drawn("new 70 3\ncolour red\nrow 2 a").hash());
    BOOST_TEST(direct.hash() != drawn("new 70 4\nrow 2 a").hash());
}

BOOST_AUTO_TEST_CASE(differences_copies_and_checkpoints_agree_with_the_cells) {
    std::mt19937 random(7);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const auto noise = [&] {
        Canvas canvas({1 + below(150), 1 + below(150)});
        for (int count = below(600); count > 0; --count) {
            const Rect area =
                Rect::at({below(150), below(150)}, count % 50 == 0 ? Size{90, 70} : Size{2, 1});
            canvas.fill(area, Cell(Glyph('a' + below(3)), {Colour::indexed(below(200))}));
        }
        return canvas;
    };
    for (int round = 0; round < 20; ++round) {
        Canvas from = noise();
        const Canvas to = noise();
        const Rect part =
            Rect::spanning({below(to.size().width), below(to.size().height)}, to.bounds().last());
        const Canvas cropped = to.cropped(part);
        from.apply(difference(from, to));
        const Canvas stored = must(Checkpoint::of({Artwork(to)}, 1).unpack()).canvas();
        bool same = from.size() == to.size();
        for_each_point(to.bounds(), [&](Point place) {
            same = same && from.at(place) == to.at(place) && stored.at(place) == to.at(place) &&
                   (!part.contains(place) || cropped.at(place - part.origin()) == to.at(place));
        });
        BOOST_TEST(same, "round " << round);
    }
}

BOOST_AUTO_TEST_CASE(colours_are_read_in_every_form) {
    BOOST_TEST(must(Colour::parse("Bright-Red")) == Colour::indexed(9));
    BOOST_TEST(must(Colour::parse("208")) == Colour::indexed(208));
    BOOST_TEST(must(Colour::parse("#FF8000")) == Colour(Rgb{255, 128, 0}));
    BOOST_TEST(must(Colour::parse("default")) == Colour());
    for (const char* bad : {"256", "-1", "#12345", "#-12345", "reddish", ""}) {
        BOOST_TEST(fails_with(Colour::parse(bad), "is no colour"));
    }
    BOOST_TEST(Colour(Rgb{255, 135, 0}).nearest_index(256) == 208);
}

BOOST_AUTO_TEST_CASE(a_glyph_is_one_visible_grapheme) {
    for (const char* wide : {"한", "😀", "🇰🇷", "👨‍👩‍👧‍👦", "❤️", "👍🏽"}) {
        BOOST_TEST(must(Glyph::parse(wide)).width() == 2, wide);
        BOOST_TEST(must(Glyph::parse(wide)).text() == wide);
    }
    BOOST_TEST(must(Glyph::parse("e\u0301")).width() == 1);
    BOOST_TEST(fails_with(Glyph::parse("ab"), "more than one"));
    BOOST_TEST(fails_with(Glyph::parse("\x1b"), "control"));
    BOOST_TEST(fails_with(Glyph::parse("\u009b"), "control"));
    BOOST_TEST(fails_with(Glyph::parse("\u200b"), "no room"));
    BOOST_TEST(fails_with(Glyph::parse("\xff"), "not UTF-8"));
}

BOOST_AUTO_TEST_SUITE_END()
