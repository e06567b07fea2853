#include <random>

#include "common/drawing/table.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/naive_room.hpp"

using namespace hanji;

BOOST_AUTO_TEST_SUITE(drawing_suite)

BOOST_AUTO_TEST_CASE(flood_fill_follows_random_mazes_across_tiles) {
    std::mt19937 random(11);
    for (const unsigned walls_per_hundred : {5, 38, 45}) {
        NaiveRoom model;
        Canvas canvas;
        const auto run = [&](const std::string& line) {
            model.run("ann", 0, command_of(line));
            canvas = drawn(line, std::move(canvas));
        };
        run("new 131 130");
        for (int y = 1; y <= 130; ++y) {
            for (int x = 1; x <= 131; ++x) {
                if (random() % 100 < walls_per_hundred) run(fmt::format("put {} {} #", x, y));
            }
        }
        for (const char* line : {"fill 1 1 a", "fill 64 65 b", "fill 131 130 c", "fill 65 64 d"})
            run(line);
        BOOST_TEST((rows_of(canvas) == model.rows()), walls_per_hundred << " walls");
    }
}

BOOST_AUTO_TEST_CASE(flood_fill_finds_the_side_doors_of_long_corridors) {
    std::mt19937 random(12);
    for (int round = 0; round < 8; ++round) {
        Canvas canvas({320, 70});
        const Cell wall(Glyph(U'#'), {});
        for (int y = round % 2; y < 70; y += 2) {
            canvas.fill({0, y, 320, y + 1}, wall);
            canvas.put({static_cast<int>(random() % 320), y}, Cell());
        }
        // Every corridor has a door to the next, so the flood reaches all but the walls.
        std::string wanted = rows_of(canvas);
        std::ranges::replace(wanted, ' ', 'a');
        const std::string line = fmt::format("fill {} {} a", 1 + random() % 320, 32 + round % 2);
        BOOST_TEST((rows_of(drawn(line, canvas)) == wanted), "round " << round);
    }
}

BOOST_AUTO_TEST_CASE(flooding_a_blank_canvas_is_one_rectangle) {
    const Diff diff = must(draw(Canvas({5000, 3000}), command_of("fill 7 7 x")));
    BOOST_TEST_REQUIRE(diff.fills.size() == 1U);
    BOOST_TEST(diff.fills.front().area.size() == (Size{5000, 3000}));
    BOOST_TEST(diff.stencils.empty());
}

BOOST_AUTO_TEST_CASE(flood_fill_goes_by_what_shows) {
    BOOST_TEST(rows_of(drawn("new 5 1\nput 2 1 한\nput 3 1 \" \"\nfill 1 1 x")) == "xxxxx");
    BOOST_TEST(rows_of(drawn("new 3 1\ncolour red\nput 2 1 \" \"\nfill 1 1 x")) == "xxx");
    BOOST_TEST(rows_of(drawn("new 3 1\ncolour red blue\nput 2 1 \" \"\nfill 1 1 x")) == "x  ");
}

BOOST_AUTO_TEST_SUITE_END()
