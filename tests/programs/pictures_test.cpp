#include "client/report/export.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(pictures_suite, Programs)

BOOST_AUTO_TEST_CASE(a_new_room_takes_the_size_of_the_picture) {
    hanji({"import", "-", "--on", "a.hanji"}, "┌──┐\r\n│한│\r\n");
    BOOST_TEST(script("S", "a.hanji") == "┌──┐\n│한│\n");
}

BOOST_AUTO_TEST_CASE(what_does_not_fit_is_refused_unless_it_may_grow_or_be_cropped) {
    write("wide.txt", "a cd");
    script("new 3 1\nrow 1 .", "a.hanji");
    const Finished refused = call({"import", "wide.txt", "--on", "a.hanji"});
    BOOST_TEST(refused.status == 1);
    BOOST_TEST(refused.err ==
               "hanji: wide.txt: 4 columns do not fit this 3-column room; add --grow or --crop\n");

    const Finished cropped =
        call({"import", "wide.txt", "--on", "a.hanji", "--crop", "--transparent"});
    BOOST_TEST(cropped.err == "wide.txt: only its top left 3x1 of 4x1 fits\n");
    hanji({"import", "wide.txt", "--on", "a.hanji", "--grow", "--pos", "2,2"});
    BOOST_TEST(script("S\nundo\nS\nundo\nS", "a.hanji") == "a.c  \n a cd\na.c\n...\n");
}

BOOST_AUTO_TEST_CASE(a_large_import_into_a_live_room_is_one_step) {
    const std::string room = serve();
    script("new 600 300\nput 1 1 a", room);
    std::string row = "x";
    for (int glyph = 0; glyph < 299; ++glyph) row += "한";
    std::string text;
    for (int y = 0; y < 300; ++y) text += row + '\n';
    hanji({"import", "-", "--on", room, "--name", "bob"}, text);
    BOOST_TEST((hanji({"export", room}) == text));
    script("undo mine", room, "bob");
    BOOST_TEST(hanji({"export", room}) == 'a' + std::string(300, '\n'));
}

BOOST_AUTO_TEST_CASE(a_picture_converts_without_a_room) {
    write("a.ans", "\x1b[31m\xDB\xDB\r\n\x1b[32mabc");
    hanji({"export", "a.ans", "-o", "b.XB"});
    const Finished finished = call({"export", "-", "--region", "3,2,2,1"}, read("b.XB"));
    BOOST_TEST(finished.out == "█\nbc\n");
    BOOST_TEST(finished.err == "stdout: colours and attributes are left out, at 2,1 2,2 3,2\n");
    BOOST_TEST(contains(call({"export", "a.ans", "-o", "./a.ans"}).err, "replace its own source"));
    BOOST_TEST(contains(call({"export", "a.ans", "-o", "a.hanji"}).err, "hanji import"));
    BOOST_TEST(contains(call({"export", "a.ans", "-o", "a.cast"}).err, "for a room's recording"));
}

BOOST_AUTO_TEST_CASE(a_script_saves_in_every_format_and_a_loss_does_not_stop_it) {
    script("new 5 3\ncolour red\nnode 1 1 a", "a.hanji");
    for (const std::string_view format : export_formats()) {
        if (format == "psq") continue;
        const std::string name = fmt::format("a.{}", format);
        hanji({"run", "--strict", "--on", "a.hanji"}, "S " + name);
        BOOST_TEST((read(name) == hanji({"export", "a.hanji", "--format", std::string(format)})),
                   name);
    }
    BOOST_TEST(
        contains(call({"run", "--on", "a.hanji"}, "S a.txt").err, "stdin:1: a.txt: colours"));
}

BOOST_AUTO_TEST_CASE(the_views_of_history_are_images_too) {
    script("new 4 1\nput 1 1 a", "a.hanji");
    const std::string plain = hanji({"export", "a.hanji", "--format", "png"});
    for (const char* view : {"blame", "heat"}) {
        hanji({"export", "a.hanji", "--view", view, "-o", "view.png"});
        BOOST_TEST(read("view.png").starts_with("\x89PNG"));
        BOOST_TEST((read("view.png") != plain));
    }
}

BOOST_AUTO_TEST_SUITE_END()
