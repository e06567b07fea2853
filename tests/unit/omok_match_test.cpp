#include <set>

#include "client/omok/table.hpp"
#include "common/log/verify.hpp"
#include "common/omok/match_codec.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/manual_room.hpp"

using namespace hanji;
using namespace std::chrono_literals;
using Phase = omok::Match::Phase;

namespace {

struct Game {
    explicit Game(std::string_view settings = "omok") {
        room.run(ann, fmt::format("{}\nsit", settings));
        room.run(bob, "sit");
    }

    omok::Match match() { return *omok::match_of(watcher.session.view().notes.rules_state()); }
    ManualRoom::Member& black() { return match().black_seat == 0 ? ann : bob; }
    ManualRoom::Member& white() { return match().black_seat == 0 ? bob : ann; }
    /// Returns the refusals.
    std::string run(ManualRoom::Member& member, std::string_view script) {
        room.run(member, script);
        return take_refusals(member.session);
    }
    void wait(Duration length) {
        for (const Time end = room.now + length; room.now < end; room.settle())
            room.now = std::min(end, room.room().deadline().value_or(end));
    }
    void let_black_win() {
        for (int x = 1; x <= 5; ++x) {
            run(black(), fmt::format("play {} 1", x));
            if (x < 5) run(white(), fmt::format("play {} 2", x));
        }
    }

    ManualRoom room;
    ManualRoom::Member& ann = room.join("ann");
    ManualRoom::Member& bob = room.join("bob");
    ManualRoom::Member& watcher = room.join("cy", {.reports = every_entry});
};

struct Screen {
    Screen(Game& played, std::vector<omok::Table::LocalPlayer> people)
        : game(played), table(std::move(people)) {}

    std::string text() {
        game.room.settle();
        table.update(game.room.now, size);
        const Surface surface = table.render();
        std::string rows;
        for (int y = 0; y < size.height; ++y) rows += surface.row_text(y) + '\n';
        return rows;
    }
    void handle(const InputEvent& event) {
        text();
        table.handle(event);
    }

    Game& game;
    omok::Table table;
    Size size{80, 24};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(omok_match_suite, Game)

BOOST_AUTO_TEST_CASE(a_refused_move_keeps_the_turn) {
    BOOST_TEST(contains(run(white(), "play 1 1"), "'s turn"));
    BOOST_TEST(run(black(), "play 16 16") == "");
    BOOST_TEST(run(white(), "play 16 16\nplay 17 1\nplay 1 1") ==
               "16,16 is occupied\n17,1 is off the 16x16 board\n");
    BOOST_TEST(contains(run(watcher, "sit"), "both seats are taken"));
    BOOST_TEST(contains(run(watcher, "resign"), "can only watch"));
    for (const char* line :
         {"put 1 1 x", "undo", "undo mine", "restore 1", "revert ann", "new 1 1"}) {
        BOOST_TEST(contains(run(ann, line), "no drawing or undo"), line);
    }
    BOOST_TEST(contains(run(ann, "clock"), "only the referee"));
    BOOST_TEST(match().moves.size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_drawing_cannot_become_a_game) {
    ManualRoom drawing;
    auto& artist = drawing.join("ann");
    drawing.run(artist, "put 1 1 a\nomok");
    BOOST_TEST(contains(take_refusals(artist.session), "needs a new room"));
}

BOOST_AUTO_TEST_CASE(black_is_drawn_first_and_then_goes_to_the_leader) {
    std::set<std::size_t> drawn_seats;
    for (int seconds = 1; seconds <= 12; ++seconds)
        drawn_seats.insert(Game(fmt::format("omok 9 omok {}", seconds)).match().black_seat);
    BOOST_TEST(drawn_seats.size() == 2U);

    const std::size_t first = match().black_seat;
    let_black_win();
    BOOST_TEST(match().seats[first].points == 1);
    run(white(), "restart");
    BOOST_TEST(match().black_seat == first);
    run(black(), "resign\nrestart");
    BOOST_TEST(match().black_seat == 1 - first);
    BOOST_TEST(must(verify(room.store)).entries == 15U);
}

BOOST_AUTO_TEST_CASE(a_full_board_is_a_draw) {
    Game small("omok 5");
    // Rows of xxoox and ooxxo in turn hold no five.
    std::array<std::vector<Point>, 2> stones;
    for_each_point(Rect::of({5, 5}), [&](Point place) {
        stones.at((place.x / 2 + place.y) % 2).push_back(place + Point{1, 1});
    });
    for (std::size_t move = 0; move < 25; ++move) {
        const Point place = stones.at(move % 2).at(move / 2);
        small.run(move % 2 == 0 ? small.black() : small.white(),
                  fmt::format("play {} {}", place.x, place.y));
    }
    BOOST_TEST(small.match().news == "A draw: the board is full");
    BOOST_TEST(small.match().seats[0].points + small.match().seats[1].points == 0);
}

BOOST_AUTO_TEST_CASE(the_turn_passes_on_the_dot_and_time_is_added_once) {
    BOOST_TEST(contains(run(white(), "extend"), "your own turn"));
    BOOST_TEST(run(black(), "extend\nextend") == "you have added time in this game already\n");
    wait(39'999ms);
    BOOST_TEST(match().moves.empty());
    wait(1ms);
    BOOST_TEST(contains(run(black(), "play 1 1"), "'s turn"));
    wait(30s);
    BOOST_TEST(run(black(), "play 1 1") == "");
    run(black(), "resign\nrestart");
    BOOST_TEST(run(black(), "extend") == "");
}

BOOST_AUTO_TEST_CASE(a_time_out_can_lose) {
    Game strict("omok 16 freestyle 5 lose");
    strict.wait(5s);
    BOOST_TEST((strict.match().phase == Phase::over));
    BOOST_TEST(strict.match().seats[1 - strict.match().black_seat].points == 1);
    BOOST_TEST(!strict.room.room().deadline().has_value());
}

BOOST_AUTO_TEST_CASE(taking_back_and_restarting_need_consent) {
    run(black(), "play 1 1");
    run(white(), "play 2 2");
    run(black(), "takeback");
    run(white(), "decline");
    run(black(), "restart");
    BOOST_TEST(contains(run(black(), "restart"), "asked already"));
    BOOST_TEST(match().moves.size() == 2U);
    run(black(), "takeback");
    run(white(), "takeback");
    BOOST_TEST(match().moves.empty());
    run(ann, "restart");
    run(bob, "restart");
    BOOST_TEST(match().games == 2);
}

BOOST_AUTO_TEST_CASE(downtime_loses_nothing_and_costs_no_turn) {
    let_black_win();
    run(ann, "restart");
    run(black(), "play 3 3");
    run(white(), "extend");
    wait(39s);
    room.crash();
    room.now += 1h;
    room.settle();
    for (auto* member : {&ann, &bob, &watcher}) must(room.connect(*member));
    room.settle();
    wait(39s);
    BOOST_TEST(run(white(), "extend\nplay 4 4") == "you have added time in this game already\n");
    BOOST_TEST(match().seats[match().black_seat].points == 1);
    BOOST_TEST(match().moves.size() == 2U);
}

BOOST_AUTO_TEST_CASE(two_people_share_a_screen) {
    Screen screen(*this, {{"ann", &ann.session}, {"bob", &bob.session}});
    for (const char* part :
         {"Welcome to omok, ann and bob", "30 s █", "New game", "+10 s", "Resign", "\n16  └─┴"}) {
        BOOST_TEST(contains(screen.text(), part));
    }
    screen.handle(Mouse{Mouse::Action::press, {6, 3}});
    screen.handle(KeyPress{key::right});
    screen.handle(KeyPress{key::enter});
    BOOST_TEST(contains(screen.text(), " 2  ├ ●(○)┼"));
    screen.handle(KeyPress{'u'});
    screen.handle(KeyPress{'y'});
    BOOST_TEST(contains(screen.text(), " 2  ├(●)┼"));

    const auto bar = [&] { return std::ranges::count(screen.text(), '\x88'); };
    const auto full = bar();
    wait(20s);
    const auto shrunk = bar();
    screen.handle(KeyPress{'+'});
    BOOST_TEST((shrunk < bar() && bar() < full));
    screen.handle(KeyPress{'r'});
    BOOST_TEST(contains(screen.text(), "again"));
    screen.handle(KeyPress{'r'});
    BOOST_TEST(contains(screen.text(), "resigns"));
    screen.size = {40, 10};
    BOOST_TEST(contains(screen.text(), "Resign"));
}

BOOST_AUTO_TEST_CASE(a_watcher_sees_notices_come_and_go_and_the_winning_line) {
    Screen screen(*this, {{"cy", &watcher.session}});
    wait(30s);
    BOOST_TEST(contains(screen.text(), "time is up"));
    wait(5s);
    BOOST_TEST(!contains(screen.text(), "time is up"));
    wait(25s);
    let_black_win();
    BOOST_TEST(contains(screen.text(), "*●*●*●*●*●*"));
}

BOOST_AUTO_TEST_CASE(a_player_keeps_the_seat_under_another_spelling_of_the_name) {
    Screen screen(*this, {{"BOB", &bob.session}});
    BOOST_TEST(!contains(screen.text(), "you are watching"));
    screen.handle(KeyPress{'r'});
    BOOST_TEST(contains(screen.text(), "again"));
}

BOOST_AUTO_TEST_SUITE_END()
