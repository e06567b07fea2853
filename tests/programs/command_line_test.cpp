#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(command_line_suite, Programs)

BOOST_AUTO_TEST_CASE(warnings_name_their_lines_in_order) {
    write("draw.txt", "new 2 1\nput 5 5 a\nwhat\nundo\nput 1 1 a\nS\n");
    const Finished finished = call({"run", "draw.txt"});
    BOOST_TEST(finished.status == 0);
    BOOST_TEST(finished.out == "a \n");
    BOOST_TEST(finished.err ==
               "draw.txt:2: 5,5 is outside the 2x1 canvas\n"
               "draw.txt:3: unknown command 'what'\n"
               "draw.txt:4: there is nothing to undo\n");
}

BOOST_AUTO_TEST_CASE(strict_takes_back_nothing_and_adds_nothing) {
    const Finished finished = call({"run", "--strict", "--on", "room.hanji"},
                                   "new 3 1\nput 1 1 a\nredo\nput 2 1 b\nwhat\nS\n");
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(finished.out == "");
    BOOST_TEST(contains(finished.err, "stdin:3: "));
    BOOST_TEST(!contains(finished.err, "stdin:5: "));
    BOOST_TEST(hanji({"export", "room.hanji"}) == "a\n");
}

BOOST_AUTO_TEST_CASE(saved_files_stay_in_their_folder) {
    write("out/keep", "");
    std::filesystem::create_directory_symlink("..", path("out/up"));
    hanji({"run", "--out", "out"},
          fmt::format("I 1 1\nS up/a.txt\nS {}\nS sub/c.bmp\nS d.what\n", path("b.txt").native()));
    BOOST_TEST(!has("a.txt"));
    BOOST_TEST(!has("b.txt"));
    BOOST_TEST(read("out/sub/c.bmp").starts_with("BM"));
    BOOST_TEST(read("out/d.what") == "O\n");
}

BOOST_AUTO_TEST_CASE(the_format_comes_from_the_flag_or_the_extension) {
    script("new 1 1\ncolour red\nput 1 1 a", "room.hanji");
    hanji({"export", "room.hanji", "-o", "a.ANSI"});
    BOOST_TEST(read("a.ANSI") == "\x1b[0;31ma\x1b[0m\n");
    BOOST_TEST(hanji({"export", "room.hanji", "--format", "ansi"}) == read("a.ANSI"));
}

BOOST_AUTO_TEST_CASE(wrong_usage_is_status_2) {
    for (const Words& arguments :
         {Words{"export"}, Words{"export", "a.hanji", "--format", "doc"}, Words{"run", "--what"},
          Words{"--size", "0x5"}, Words{"run", "--name", "a\tb"}, Words{"join", "hanji://host/a.b"},
          Words{"replay", "a.hanji", "--speed", "0"}}) {
        BOOST_TEST(call(arguments).status == 2, arguments.back());
    }
}

BOOST_AUTO_TEST_CASE(a_bad_limit_names_its_option) {
    for (const char* value : {"9x", "-1", "0", "99999G"}) {
        const Finished finished =
            Process({"hanji-server", "--max-frame", value}, folder()).finish();
        BOOST_TEST(finished.status == 2);
        BOOST_TEST(contains(finished.err, "hanji-server: --max-frame: "));
    }
}

BOOST_AUTO_TEST_CASE(a_missing_terminal_or_server_is_named) {
    BOOST_TEST(contains(call({"new.hanji"}).err, "not a terminal"));
    BOOST_TEST(!has("new.hanji"));
    const std::string room = serve();
    crash_server();
    const Finished finished = call({"run", "--on", room});
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(finished.err, room + ": Connection refused"));
}

BOOST_AUTO_TEST_SUITE_END()
