#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

struct GameServer : Programs {
    /// Plays one game between the built-in player and an engine, which is the body of a shell
    /// `case`.
    Finished play_engine(const std::string& cases, const std::string& seconds = "30") {
        const std::string room = fmt::format("{}-{}", rooms, ++games);
        write(
            "engine.sh",
            fmt::format("while read -r word rest; do case $word in START) echo OK;; {} esac; done",
                        cases));
        script(fmt::format("omok 9 freestyle {}", seconds), room);
        Process built_in({"hanji", "omok", "bot", room, "--name", "house", "--games", "1"},
                         folder());
        const Finished engine = call(
            {"omok", "bot", room, "--name", "engine", "--games", "1", "--engine", "sh engine.sh"});
        BOOST_TEST(contains(built_in.finish().out, "house wins"));
        return engine;
    }

    const std::string rooms = serve();
    int games = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(omok_suite, GameServer)

BOOST_AUTO_TEST_CASE(two_bots_play_a_match_that_exports_and_is_judged_alike) {
    const Words bot = {"hanji", "omok",   "bot",   rooms,     "--size",
                       "11",    "--rule", "renju", "--games", "2"};
    Process first(bot, folder());
    Process second(bot, folder());
    const auto results = lines_of(first.finish().out);
    BOOST_TEST_REQUIRE(results.size() == 2U);
    BOOST_TEST(lines_of(second.finish().out) == results);

    hanji({"export", rooms, "-o", "game.psq"});
    const std::string verdict = hanji({"omok", "judge", "game.psq", "--rule", "renju"});
    const std::string black = lines_of(script("game", rooms)).at(0).substr(6, 8);
    BOOST_TEST(verdict.starts_with(contains(results[1], "draw")  ? "draw"
                                   : contains(results[1], black) ? "black wins"
                                                                 : "white wins"));
    BOOST_TEST(contains(hanji({"replay", rooms, "--verify"}), "sound"));
}

BOOST_AUTO_TEST_CASE(an_engine_plays_by_the_gomocup_protocol) {
    // It goes round the corners and edges, where the built-in player has no reason to go.
    const Finished finished =
        play_engine("BEGIN*|TURN) echo MESSAGE hm; n=$((n+1)); echo $((n%2*8)),$((n/2*2%9));;");
    BOOST_TEST(finished.status == 0, finished.err);
    BOOST_TEST(contains(finished.out, "five in a row"));
}

BOOST_AUTO_TEST_CASE(an_engine_that_fails_is_reported_and_loses) {
    BOOST_TEST(contains(play_engine("BEGIN*|TURN) exit;;").err, "it has ended"));
    BOOST_TEST(
        contains(play_engine("BEGIN*|TURN) echo banana;;").err, "'banana', which is no move"));
    BOOST_TEST(contains(play_engine("BEGIN*|TURN) echo 9,0;;").err, "off the 9x9 board"));
    BOOST_TEST(contains(play_engine("", "2").err, "did not answer in time"));
}

BOOST_AUTO_TEST_CASE(the_computer_answers_in_a_terminal) {
    Tmux terminal(*this, "hanji omok play match.hanji --vs computer --name ann");
    terminal.await_text("Your turn");
    terminal.type("\x1b[<0;5;3M\x1b[<0;5;3m");
    terminal.await([](const std::string& screen) {
        return contains(screen, "Your turn") && !contains(screen, "┌");
    });
    terminal.type("q");
    terminal.await_text("status 0");
    BOOST_TEST(contains(hanji({"log", "match.hanji"}), "ann\tplay 1 1\n"));
}

BOOST_AUTO_TEST_SUITE_END()
