#include <hanji/bot.hpp>

#include "tests/support/programs.hpp"

using namespace hanji;

BOOST_FIXTURE_TEST_SUITE(library_suite, Programs)

BOOST_AUTO_TEST_CASE(a_bot_draws_reads_and_undoes_its_own_steps) {
    const std::string room = serve();
    Bot bot(room, "bot");
    bot.draw("new 5 1");
    bot.colour("red", "#010203");
    bot.begin_step();
    bot.put(1, 1, "a");
    bot.text(2, 1, "한");
    bot.end_step();
    const auto outside = bot.put(9, 9, "x");
    const auto refusals = bot.sync();
    BOOST_REQUIRE(refusals.size() == 1);
    BOOST_TEST(refusals[0].edit == outside);
    BOOST_TEST(contains(refusals[0].reason, "9,9 is outside"));

    const Bot::Canvas drawn = bot.canvas();
    script("put 5 1 z", room);
    bot.undo();
    BOOST_TEST(bot.sync().empty());
    BOOST_TEST(bot.canvas().row(1) == "    z");
    BOOST_TEST(drawn.row(1) == "a한  ");
    BOOST_TEST(drawn.at(3, 1).glyph == "한");
    BOOST_TEST(drawn.at(1, 1).background == "#010203");
}

BOOST_AUTO_TEST_CASE(a_subscriber_hears_of_every_diff_in_order_across_a_restart) {
    const std::string room = serve();
    script("new 9 2\nput 1 1 a", room);
    Bot bot(room, "bot");
    std::vector<std::string> heard;
    const Bot::Canvas start = bot.subscribe([&](const Bot::Diff& diff) {
        heard.push_back(fmt::format("{} {} {},{}: [{}] [{}]", diff.after.seq(), diff.author,
                                    diff.area.y, diff.area.height, diff.before.row(2),
                                    diff.after.row(2)));
    });
    BOOST_TEST(start.seq() == 2U);
    script("say hello\ntext 4 2 bc\nundo", room, "bob");
    bot.sync();
    BOOST_TEST(heard == (std::vector<std::string>{"4 bob 2,1: [         ] [   bc    ]",
                                                  "5 bob 2,1: [   bc    ] [         ]"}),
               boost::test_tools::per_element());

    crash_server();
    script("put 9 2 z", serve());
    const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (heard.size() < 3 && std::chrono::steady_clock::now() < limit)
        bot.poll(std::chrono::minutes(1));
    BOOST_TEST(heard.back().ends_with("2,1: [         ] [        z]"));
}

BOOST_AUTO_TEST_CASE(what_is_malformed_is_thrown) {
    BOOST_CHECK_THROW(Bot("hanji://host/no.room", "bot"), Bot::Error);
    Bot bot(serve(), "bot");
    BOOST_CHECK_THROW(bot.draw("show"), Bot::Error);
    BOOST_CHECK_THROW(bot.colour("mauve"), Bot::Error);
    BOOST_CHECK_THROW(bot.canvas().at(0, 1), Bot::Error);
}

BOOST_AUTO_TEST_SUITE_END()
