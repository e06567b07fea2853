#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(layers_suite, Scratch)

BOOST_AUTO_TEST_CASE(an_include_that_goes_the_wrong_way_is_named) {
    write("common/CMakeLists.txt", "hanji_library(text)\nhanji_library(canvas common_text)");
    write("server/CMakeLists.txt", "hanji_library(room common_canvas)");
    write("client/CMakeLists.txt",
          "hanji_library(embed server_room)\nhanji_library(cli client_embed)");
    write("client/embed/a.cpp", "#include \"server/room/a.hpp\"\n#include \"common/text/a.hpp\"\n");
    const auto check = [&] {
        return Process({HANJI_TESTS_DIR "/../.ci/layers", folder()}, folder()).finish();
    };
    BOOST_TEST(check().status == 0);

    write("common/text/a.hpp", "#include \"common/canvas/a.hpp\"\n");
    write("server/room/a.hpp", "\n#include <boost/asio.hpp>\n");
    write("client/cli/a.cpp", "#include \"server/room/a.hpp\"\n");
    write("client/embed/b.cpp", "#include <sys/eventfd.h>\n");
    const Finished finished = check();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(finished.err, "common/canvas is not below common/text"));
    BOOST_TEST(contains(finished.err,
                        "server/room/a.hpp:2: #include <boost/asio.hpp>: server/room is pure"));
    BOOST_TEST(contains(finished.err, "only client/embed knows the server"));
    BOOST_TEST(contains(finished.err, "<sys/eventfd.h>: only Linux has it"));
}

BOOST_AUTO_TEST_CASE(a_pure_folder_that_links_an_impure_one_is_named) {
    write("common/CMakeLists.txt", "hanji_library(raster Freetype::Freetype)");
    write("server/CMakeLists.txt", "hanji_library(store PkgConfig::sqlite)");
    write("client/CMakeLists.txt", "hanji_library(editor common_raster)");
    const Finished finished =
        Process({HANJI_TESTS_DIR "/../.ci/layers", folder()}, folder()).finish();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(finished.err ==
               "server/CMakeLists.txt: server/store is pure, but links PkgConfig::sqlite\n"
               "client/CMakeLists.txt: client/editor is pure, but links common_raster\n");
}

BOOST_AUTO_TEST_SUITE_END()
