#include "common/omok/psq.hpp"
#include "common/omok/search.hpp"
#include "tests/support/checks.hpp"

using namespace hanji;
using namespace hanji::omok;

namespace {

/// Rows with | between them, in the middle of a 15×15 board: x is black, o white, and * the move.
struct Diagram {
    explicit Diagram(std::string_view rows) {
        Point place{3, 3};
        for (const char mark : rows) {
            if (mark == 'x' || mark == 'o')
                board.set(place, mark == 'x' ? Stone::black : Stone::white);
            if (mark == '*') stars.push_back(place);
            place = mark == '|' ? Point{3, place.y + 1} : place + Point{1, 0};
        }
    }

    Result<> check(Rule rule, Stone stone = Stone::black) {
        return check_move(board, stars.at(0), stone, rule);
    }
    bool is_won(Rule rule, Stone stone = Stone::black) const {
        return wins(board, stars.at(0), stone, rule);
    }

    Board board{{15, 15}};
    std::vector<Point> stars;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(omok_rules_suite)

BOOST_AUTO_TEST_CASE(every_five_wins_for_either_colour_up_to_the_edges) {
    int fives = 0;
    for (const Stone stone : {Stone::black, Stone::white}) {
        for (const Point direction : directions) {
            for_each_point(Rect::of({6, 6}), [&](Point start) {
                Board board({6, 6});
                if (board.at(along(start, direction, 4)) == Stone::off_board) return;
                for (const int step : {0, 1, 3}) board.set(along(start, direction, step), stone);
                const Point middle = along(start, direction, 2);
                BOOST_TEST(!wins(board, middle, stone, Rule::freestyle));
                board.set(along(start, direction, 4), stone);
                fives += winning_line(board, middle, stone, Rule::standard).size() == 5 ? 1 : 0;
            });
        }
    }
    BOOST_TEST(fives == 2 * (12 + 12 + 4 + 4));
}

BOOST_AUTO_TEST_CASE(six_in_a_row_depends_on_the_rule) {
    Diagram black("xxx*xx");
    BOOST_TEST(black.is_won(Rule::freestyle));
    BOOST_TEST(!black.is_won(Rule::standard));
    BOOST_TEST((!black.is_won(Rule::omok) && black.check(Rule::omok).has_value()));
    BOOST_TEST(fails_with(black.check(Rule::renju), "overline"));
    BOOST_TEST(Diagram("ooo*oo").is_won(Rule::renju, Stone::white));
}

BOOST_AUTO_TEST_CASE(double_threes) {
    BOOST_TEST(fails_with(Diagram("*.xx|x|x").check(Rule::renju), "double three"));
    BOOST_TEST(fails_with(Diagram("*oo|o|o").check(Rule::omok, Stone::white), "double three"));
    BOOST_TEST(Diagram("*oo|o|o").check(Rule::renju, Stone::white).has_value());
    BOOST_TEST(Diagram("*xxo|x|x").check(Rule::renju).has_value());
    // Neither way of making the row a four leaves it open.
    BOOST_TEST(Diagram("o.*xx.o|..x|..x").check(Rule::omok).has_value());
    BOOST_TEST(Diagram("*xxx|x|x").check(Rule::renju).has_value());
}

BOOST_AUTO_TEST_CASE(double_fours_also_within_one_line) {
    for (const char* rows : {"*xxxo|x|x|x", "x.x*x.x", "xx.*x.xx", "xxx.*.xxx"}) {
        BOOST_TEST(fails_with(Diagram(rows).check(Rule::renju), "double four"), rows);
        BOOST_TEST(Diagram(rows).check(Rule::omok).has_value(), rows);
    }
}

BOOST_AUTO_TEST_CASE(five_outranks_any_foul) {
    BOOST_TEST(Diagram("*xxxx|xx|x.x").check(Rule::renju).has_value());
}

BOOST_AUTO_TEST_CASE(a_three_that_could_become_a_four_only_by_a_foul_is_none) {
    // The row's one way to an open four would make six in its column.
    Diagram diagram("..x|..x|..x|*x.x|x.x|x.x");
    BOOST_TEST(diagram.check(Rule::renju).has_value());
    BOOST_TEST(fails_with(diagram.check(Rule::omok), "double three"));
}

BOOST_AUTO_TEST_CASE(the_built_in_player_wins_blocks_and_answers) {
    // White is to move, at any star.
    for (const char* rows :
         {"xoooo*|.xxxx", "oxxxx*|.ooo", "oxx*xx|..ooo", "*xxx*|o|o", "*x*xx*|..o", "*ooo*|.xxx"}) {
        for (const Rule rule : {Rule::freestyle, Rule::renju}) {
            for (std::uint32_t seed = 1; seed <= 3; ++seed) {
                const Diagram diagram(rows);
                const Point move = choose_move(diagram.board, Stone::white, rule, seed).value();
                BOOST_TEST(std::ranges::count(diagram.stars, move) == 1, rows << " got " << move);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(the_built_in_player_keeps_the_rules_to_the_end) {
    for (const Rule rule : {Rule::standard, Rule::omok, Rule::renju}) {
        GameRecord record{{9, 9}};
        Board board(record.size);
        while (judge(record, rule) == "unfinished") {
            const Stone stone = stone_of_move(record.moves.size());
            if (const auto move = record.moves.emplace_back(choose_move(board, stone, rule, 7)))
                board.set(*move, stone);
        }
        BOOST_TEST(!contains(judge(record, rule), "illegal"));
    }
}

BOOST_AUTO_TEST_CASE(records_read_back_and_errors_name_the_line) {
    const GameRecord record{{7, 6}, {Point{0, 0}, std::nullopt, Point{-1, -1}}};
    const GameRecord read = must(read_psq(write_psq(record, "1,2,3", "bob")));
    BOOST_TEST((read.size == record.size && read.moves == record.moves));
    BOOST_TEST(judge(read, Rule::freestyle) == "illegal move 3: 0,0 is off the 7x6 board");
    BOOST_TEST(fails_with(read_psq("Piskvorky 15x15, 11:11, 0\n1,1,0\n2,x,0\n3,3,0\n"),
                          "3: '2,x,0' is no move"));
    BOOST_TEST(fails_with(read_psq("1,1,0\n"), "not a .psq"));
    BOOST_TEST(fails_with(read_psq("Piskvorky 99999x99999"), "board size"));
}

BOOST_AUTO_TEST_SUITE_END()
