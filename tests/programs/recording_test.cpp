#include <boost/json.hpp>

#include "tests/support/programs.hpp"
#include "tests/support/proxy.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;
namespace json = boost::json;

namespace {

struct LiveRoom : Programs {
    LiveRoom() {
        script("new 6 2\ncolour red\ntext 1 1 \"<한\\\">\"\nmark draft", room);
        script("put 1 1 b\nundo\nsay hi", room, "bob");
    }

    const std::string room = serve();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(recording_suite, LiveRoom)

BOOST_AUTO_TEST_CASE(the_log_is_json_and_can_be_filtered) {
    const auto lines =
        lines_of(hanji({"log", room, "--json", "--author", "bob", "--from", "draft", "--to", "5"}));
    BOOST_TEST_REQUIRE(lines.size() == 2U);
    json::object undo = json::parse(lines[1]).as_object();
    undo.erase("time");
    BOOST_TEST(
        undo ==
        json::parse(R"({"seq": 5, "author": "bob", "command": "undo", "effect": "undo", "step": 4,
        "step_author": "bob", "writes": [{"x": 1, "y": 1, "width": 1, "height": 1, "glyph": "<", "fg": "red"}]})"));
    BOOST_TEST(contains(call({"log", room, "--to", "final"}).err, "the latest marks are draft"));
}

BOOST_AUTO_TEST_CASE(watching_misses_nothing_across_a_crash) {
    for (const std::string& place : {room, std::string("rooms/test.hanji")}) {
        const Seq last = std::stoul(script("seq", room));
        Process watcher({"hanji", "watch", place, "--from", std::to_string(last)}, folder());
        BOOST_TEST(json::parse(watcher.read_line()).at("seq") == last);
        crash_server();
        script("put 1 2 x", "rooms/test.hanji");
        script("put 2 2 y", serve());
        BOOST_TEST(json::parse(watcher.read_line()).at("command") == "put 1 2 x");
        BOOST_TEST(json::parse(watcher.read_line()).at("command") == "put 2 2 y");
    }
}

BOOST_AUTO_TEST_CASE(stats_count_edits_and_changes) {
    const json::value stats = json::parse(hanji({"stats", room, "--json"}));
    BOOST_TEST(stats.at("people") ==
               json::parse(R"([{"name": "bob", "edits": 2, "cells_changed": 2},
        {"name": "ann", "edits": 1, "cells_changed": 5}])"));
    BOOST_TEST(stats.at("hottest").at(0) == json::parse(R"({"x": 1, "y": 1, "changes": 3})"));
    BOOST_TEST(contains(hanji({"stats", room}), "cell changes: 7"));
    BOOST_TEST(contains(hanji({"export", room, "--view", "blame"}), "mbob "));
}

BOOST_AUTO_TEST_CASE(blame_of_a_remote_room_does_not_fetch_its_log) {
    std::string puts;
    for (int line = 0; line < 20'000; ++line)
        puts += fmt::format("put {} 2 {}\n", 1 + line % 5, line % 7);
    script(puts, room, "cyd");
    const Proxy link(address);
    BOOST_TEST(hanji({"export", link.address().text(), "--view", "blame"}) ==
               hanji({"export", "rooms/test.hanji", "--view", "blame"}));
    BOOST_TEST(link.bytes_passed() < 5000U);
}

BOOST_AUTO_TEST_CASE(a_fork_is_a_room_of_its_own) {
    hanji({"fork", room, "all.hanji"});
    BOOST_TEST(hanji({"log", "all.hanji"}) == hanji({"log", room}));
    hanji({"fork", room, "part.hanji", "--at", "4"});
    BOOST_TEST(script("get 1 1\nundo\nget 1 1", "part.hanji") == "b\n<\n");
    hanji({"fork", "rooms/test.hanji", "bare.hanji", "--no-history"});
    BOOST_TEST(script("seq\nput 1 1 z\nundo\nundo\nget 1 1", "bare.hanji") == "1\n<\n");
    BOOST_TEST(hanji({"export", "bare.hanji", "--format", "ansi"}) ==
               hanji({"export", room, "--format", "ansi"}));
    BOOST_TEST(contains(call({"fork", room, "all.hanji"}).err, "exists already"));
}

BOOST_AUTO_TEST_CASE(a_cast_draws_the_picture_on_a_terminal) {
    const auto lines = lines_of(hanji({"export", room, "--format", "cast"}));
    BOOST_TEST(json::parse(lines.at(0)).at("width") == 6);
    std::string output;
    for (std::size_t index = 1; index < lines.size(); ++index)
        output += json::parse(lines[index]).at(2).as_string().c_str();
    write("output", output + "\r\n");
    Tmux terminal(*this, "cat output");
    terminal.await_text("status");
    BOOST_TEST(lines_of(terminal.screen()).at(0) == "<한\">");
}

BOOST_AUTO_TEST_CASE(a_fork_puts_a_room_on_a_server) {
    std::string puts;
    for (int count = 0; count < 60'000; ++count)
        puts += fmt::format("put {} 2 {}\n", 1 + count % 6, count % 7);
    script(puts, room, "cy");
    hanji({"fork", room, "plan.hanji"});
    hanji({"fork", "plan.hanji", room + "-whole"});
    BOOST_TEST((hanji({"log", room + "-whole"}) == hanji({"log", "plan.hanji"})));
    BOOST_TEST(script("redo mine\nget 1 1", room + "-whole", "bob") == "b\n");

    hanji({"fork", room, room + "-draft", "--at", "draft"});
    BOOST_TEST(script("seq", room + "-draft") == "3\n");
    hanji({"fork", "plan.hanji", room + "-bare", "--no-history"});
    BOOST_TEST(script("seq\nshow", room + "-bare") == "1\n" + script("show", room));

    BOOST_TEST(contains(call({"fork", "plan.hanji", room + "-draft"}).err,
                        "there is a room named test-draft already"));
    crash_server();
    serve({"--max-room-size", "200K"});
    BOOST_TEST(contains(call({"fork", "plan.hanji", room + "-large"}).err, "--no-history"));
    BOOST_TEST(hanji({"rooms", room}) == "test\ntest-bare\ntest-draft\ntest-whole\n");
}

BOOST_AUTO_TEST_SUITE_END()
