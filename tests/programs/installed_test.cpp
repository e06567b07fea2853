// What `cmake --install` leaves, used as a stranger would use it.

#include "common/system/files.hpp"
#include "tests/support/programs.hpp"

using namespace hanji;

namespace {

class Installed : public Programs {
public:
    Installed() { run({"cmake", "--install", HANJI_BIN_DIR "/..", "--prefix", path("usr")}); }

    std::string run(const Words& command) const {
        const Finished finished = Process(command, folder()).finish();
        BOOST_TEST_REQUIRE(finished.status == 0, finished.out << finished.err);
        return finished.out;
    }

    const std::string docs = "usr/share/doc/hanji/docs/";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(installed_suite, Installed)

BOOST_AUTO_TEST_CASE(the_life_bot_builds_against_the_library_and_moves_a_glider) {
    run({"cmake", "-S", docs + "examples/life", "-B", "life", "-G", "Ninja",
         "-DCMAKE_PREFIX_PATH=" + path("usr").native(), "-DCMAKE_CXX_COMPILER=" HANJI_CXX,
         "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wconversion -Werror " HANJI_CXX_FLAGS});
    run({"cmake", "--build", "life"});
    const std::string room = serve();
    script("new 6 5\ntext 1 1 \"! █\\n   █\\n ███\"", room);
    run({"life/life", room, "2", "1", "5", "5", "4"});
    BOOST_TEST(hanji({"export", room}) == "!\n   █\n    █\n  ███\n\n");
}

BOOST_AUTO_TEST_CASE(the_python_bot_needs_only_the_schemas) {
    run({"sh", "-c",
         "protoc -I usr/share/hanji/proto --python_out=. usr/share/hanji/proto/*.proto"});
    const std::string room = serve();
    script("new 140 3\ntext 1 1 ab", room);
    Client watcher = connect("watcher", {{.reports = every_entry}});
    const auto await_right_end = [&](int y, std::string_view end) {
        while (!watcher.view().canvas().row_text(y).ends_with(end))
            BOOST_REQUIRE(!must(watcher.wait_for_events(std::chrono::minutes(1))).empty());
    };
    const Process bot({"PYTHONPATH=.", "/usr/bin/python3", docs + "examples/mirror.py", "127.0.0.1",
                       std::to_string(address.server.port), address.room},
                      folder());
    await_right_end(0, " ba");
    script("colour red\nput 3 2 c\nput 2 2 d\nrect 1 3 2 3 #\ntext 4 3 xy", room);
    await_right_end(1, " cd ");
    await_right_end(2, " yx ##");
    BOOST_TEST(watcher.view().canvas().at({137, 1}).style().foreground.name() == "red");
    BOOST_TEST(bot.errors() == "");
}

BOOST_AUTO_TEST_CASE(every_command_has_help_with_examples_and_a_place_in_the_manual) {
    const std::string manual = run({"zcat", "usr/share/man/man1/hanji.1.gz"});
    for (const char* command :
         {"edit", "join", "run", "import", "export", "replay", "log", "watch", "stats", "fork",
          "recover", "admin", "rooms", "keys", "omok play", "omok bot", "omok judge"}) {
        const std::string line = fmt::format("usr/bin/hanji {}", command);
        BOOST_TEST(contains(run({"sh", "-c", line + " --help"}), "Examples:\n  "));
        BOOST_TEST(run({"sh", "-c", line + " --version"}) == "hanji " HANJI_VERSION "\n");
        BOOST_TEST(contains(manual, fmt::format("hanji {}\\fR", command)));
    }
}

BOOST_AUTO_TEST_CASE(bash_completes_commands_options_and_their_values) {
    const auto completed = [&](const char* words) {
        return run(
            {"bash", "-c",
             fmt::format(
                 "source usr/share/bash-completion/completions/hanji; COMP_WORDS=(hanji {}); "
                 "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
                 "_hanji hanji ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[*]}}",
                 words)});
    };
    BOOST_TEST(completed("ex") == "export\n");
    BOOST_TEST(completed("a.hanji --sh") == "--share\n");
    BOOST_TEST(completed("omok play --rule r") == "renju\n");
    BOOST_TEST(completed("export a -o us") == "usr\n");
}

BOOST_AUTO_TEST_CASE(the_diagram_in_the_manual_is_what_its_script_draws) {
    hanji({"run", "--strict", docs + "pictures/way-of-an-edit.txt", "--on", "a.hanji"});
    BOOST_TEST(
        contains(read(docs + "architecture.md"), hanji({"export", "a.hanji", "--format", "md"})));
}

BOOST_AUTO_TEST_SUITE_END()
