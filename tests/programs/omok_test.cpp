#include "common/omok/match_codec.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/tmux.hpp"

using namespace hanji;

namespace {

struct GameServer : Programs {
    /// Plays one game between the built-in player and an engine, which is the body of a shell
    /// `case`.
    Finished play_engine(const std::string& cases, const std::string& seconds = "30",
                         const std::string& command = "sh engine.sh") {
        const std::string room = fmt::format("{}-{}", first_room, ++games);
        write(
            "engine.sh",
            fmt::format("while read -r word rest; do case $word in START) echo OK;; {} esac; done",
                        cases));
        script(fmt::format("omok 9 freestyle {}", seconds), room);
        Process built_in({"hanji", "omok", "bot", room, "--name", "house", "--games", "1"},
                         folder());
        const Finished engine =
            call({"omok", "bot", room, "--name", "engine", "--games", "1", "--engine", command});
        BOOST_TEST(contains(built_in.finish().out, "house wins"));
        return engine;
    }

    const std::string first_room = serve();
    int games = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(omok_suite, GameServer)

BOOST_AUTO_TEST_CASE(two_bots_play_a_match_that_exports_and_is_judged_alike) {
    const Words bot = {"hanji", "omok",   "bot",   first_room, "--size",
                       "11",    "--rule", "renju", "--games",  "2"};
    Process first(bot, folder());
    Process second(bot, folder());
    const auto results = lines_of(first.finish().out);
    BOOST_TEST_REQUIRE(results.size() == 2U);
    BOOST_TEST(lines_of(second.finish().out) == results);

    hanji({"export", first_room, "-o", "game.psq"});
    const std::string verdict = hanji({"omok", "judge", "game.psq", "--rule", "renju"});
    const std::string black = lines_of(script("game", first_room)).at(0).substr(6, 8);
    BOOST_TEST(verdict.starts_with(contains(results[1], "draw")  ? "draw"
                                   : contains(results[1], black) ? "black wins"
                                                                 : "white wins"));
    BOOST_TEST(contains(hanji({"replay", first_room, "--verify"}), "sound"));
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

BOOST_AUTO_TEST_CASE(an_engine_may_start_slowly_and_suggest_its_moves) {
    write("slow.sh", "sleep 3; exec sh engine.sh");
    const Finished finished = play_engine(
        "BEGIN*|TURN) n=$((n+1)); echo SUGGEST $((n%2*8)),$((n/2*2%9));; PLAY) echo $rest;;", "2",
        "sh slow.sh");
    BOOST_TEST(finished.status == 0, finished.err);
    BOOST_TEST(contains(finished.out, "five in a row"));
}

BOOST_AUTO_TEST_CASE(an_engine_starts_its_board_again_after_a_take_back) {
    for (const std::string answer : {"OK", "UNKNOWN"}) {
        write("heard", "");
        write(
            "engine.sh",
            fmt::format(
                "while read -r word rest; do echo $word >>heard; case $word in START) echo OK;; "
                "RESTART*) echo {};; "
                "BEGIN*|TURN|DONE*) echo 8,$(grep -c -e BEGIN -e TURN -e DONE heard);; esac; done",
                answer));
        const std::string room = fmt::format("{}-{}", first_room, ++games);
        address.room = must(Address::parse(room)).room;
        Client ann = connect("ann", {{.reports = every_entry}});
        const auto send_and_await_turn = [&](std::string_view line) {
            must(ann.send(command_of(line)));
            must(ann.sync());
            for (;;) {
                const auto match = omok::match_of(ann.view().notes.rules_state()).value();
                if (match.is_on() && match.proposal == omok::Match::Proposal::none &&
                    match.seat_to_move() == match.seat_of("ann"))
                    return;
                BOOST_TEST_REQUIRE(!must(ann.wait_for_events(std::chrono::minutes(1))).empty());
            }
        };
        script("omok 9", room);
        const Process engine({"hanji", "omok", "bot", room, "--engine", "sh engine.sh"}, folder());
        for (const char* line : {"sit", "play 1 1", "play 1 3", "takeback", "play 3 3"})
            send_and_await_turn(line);

        std::string heard;
        for (const std::string& word : lines_of(read("heard"))) {
            if (word.starts_with("START") || word.starts_with("RESTART") ||
                word.starts_with("BOARD"))
                heard += word.front();
        }
        BOOST_TEST(heard == (answer == "OK" ? "SRB" : "SRSB"));
    }
}

BOOST_AUTO_TEST_SUITE_END()
