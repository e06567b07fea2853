// Rooms of each released format, which every later version must open whole. Never make them again.

#include "common/system/files.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(released_format_suite, Programs)

BOOST_AUTO_TEST_CASE(format_1_opens_whole) {
    const std::filesystem::path fixtures = HANJI_TESTS_DIR "/fixtures/format-1";
    for (const std::string name : {"drawing", "game"}) {
        const std::string room = name + ".hanji";
        std::filesystem::copy_file(fixtures / room, path(room));
        const auto expected = [&](const char* extension) {
            return must(read_file(fixtures / (name + extension), 1 << 20));
        };
        BOOST_TEST(contains(hanji({"replay", room, "--verify"}), "sound"));
        BOOST_TEST(hanji({"log", room}) == expected(".log"));
        BOOST_TEST(hanji({"export", room, "--format", "ansi"}) == expected(".ansi"));
    }
    BOOST_TEST(script("redo mine\nget 1 6\nundo mine\nundo mine\nget 1 5\nrestore boxes\nget 2 2",
                      "drawing.hanji", "bob") == "z\n \n한\n");
    BOOST_TEST(contains(script("history 2 2", "drawing.hanji"), "한"));
    BOOST_TEST(contains(script("game", "game.hanji"), "ann\t1\n"));
}

BOOST_AUTO_TEST_SUITE_END()
