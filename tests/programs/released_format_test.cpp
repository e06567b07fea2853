// Rooms of each released format, which every later version must open whole. Never make them again.

#include "common/system/files.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;

namespace {

struct ReleasedRooms : Programs {
    void open_whole(const std::string& format, const std::string& name) {
        const auto fixtures = std::filesystem::path(HANJI_TESTS_DIR "/fixtures") / format;
        const std::string room = name + ".hanji";
        std::filesystem::copy_file(fixtures / room, path(room));
        const auto expected = [&](const char* extension) {
            return must(read_file(fixtures / (name + extension), 1 << 20));
        };
        BOOST_TEST(contains(hanji({"replay", room, "--verify"}), "sound"));
        BOOST_TEST(hanji({"log", room}) == expected(".log"));
        BOOST_TEST(hanji({"export", room, "--format", "ansi"}) == expected(".ansi"));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(released_format_suite, ReleasedRooms)

BOOST_AUTO_TEST_CASE(format_1_opens_whole) {
    for (const char* name : {"drawing", "game"}) open_whole("format-1", name);
    BOOST_TEST(script("redo mine\nget 1 6\nundo mine\nundo mine\nget 1 5\nrestore boxes\nget 2 2",
                      "drawing.hanji", "bob") == "z\n \n한\n");
    BOOST_TEST(contains(script("history 2 2", "drawing.hanji"), "한"));
    BOOST_TEST(contains(script("game", "game.hanji"), "ann\t1\n"));
}

BOOST_AUTO_TEST_CASE(format_2_opens_whole) {
    open_whole("format-2", "diagram");
    BOOST_TEST(script("undo mine\nundo mine\nfind note", "diagram.hanji", "ann") == "");
    BOOST_TEST(script("undo mine\nundo mine\nundo mine\nfind 캐시", "diagram.hanji", "bob") ==
               "17\t2\n");
}

BOOST_AUTO_TEST_CASE(format_3_opens_whole) {
    open_whole("format-3", "studio");
    BOOST_TEST(script("layers\nframes\nproperties\nframe use 2\nfind 달", "studio.hanji") ==
               "sketch\tshown locked reference\nbase\tshown\nsky\tshown present\n"
               "1\t100\tpresent\n2\t250\n"
               "credit title \"Dusk\"\nlook font \"Amiga Topaz 2+\"\nlook ice on\n9\t2\n");
    BOOST_TEST(script("undo mine\nlayer use stars\nfind *", "studio.hanji", "bob") == "2\t2\n");
    BOOST_TEST(script("undo mine\nfind *", "studio.hanji", "ann") == "2\t1\n");
}

BOOST_AUTO_TEST_SUITE_END()
