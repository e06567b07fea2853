#include "common/omok/rules.hpp"

namespace hanji::omok {
namespace {

constexpr int five = 5;

/// The unbroken row through a place, counting that place as the player's.
struct Run {
    int behind = 0;
    int ahead = 0;

    int length() const { return behind + 1 + ahead; }
};

Run run_through(const Board& board, Point place, Point direction, Stone stone) {
    Run run;
    while (board.at(along(place, direction, -run.behind - 1)) == stone) ++run.behind;
    while (board.at(along(place, direction, run.ahead + 1)) == stone) ++run.ahead;
    return run;
}

bool is_winning_length(int length, Stone stone, Rule rule) {
    const bool longer_wins =
        rule == Rule::freestyle || (rule == Rule::renju && stone == Stone::white);
    return length == five || (length > five && longer_wins);
}

/// Judges the shapes of one player whom the rule restricts.
class Shapes {
public:
    Shapes(Board& board, Stone stone, Rule rule) : board_(board), stone_(stone), rule_(rule) {}

    /// The forbidden shape that a stone at the empty `place` would make, or null.
    const char* foul_at(Point place) {
        if (wins(board_, place, stone_, rule_)) return nullptr;
        const TrialStone trial(board_, place, stone_);
        int fours = 0;
        int threes = 0;
        for (const Point direction : directions) {
            if (rule_ == Rule::renju && run(place, direction).length() > five) return "an overline";
            const int fours_here = count_fours(place, direction);
            fours += fours_here;
            if (fours_here == 0 && has_three(place, direction, /*legally=*/false)) ++threes;
        }
        if (rule_ == Rule::renju && fours > 1) return "a double four";
        if (rule_ == Rule::renju && threes > 1) {
            // Only now is it worth asking, in depth, which of the threes are real.
            threes = static_cast<int>(std::ranges::count_if(directions, [&](Point direction) {
                return count_fours(place, direction) == 0 &&
                       has_three(place, direction, /*legally=*/true);
            }));
        }
        return threes > 1 ? "a double three" : nullptr;
    }

private:
    Run run(Point place, Point direction) const {
        return run_through(board_, place, direction, stone_);
    }

    /// The places just beyond the row through `place`. Only a stone there can lengthen that row.
    std::array<Point, 2> ends_of(Point place, Point direction) const {
        const Run row = run(place, direction);
        return {along(place, direction, -row.behind - 1), along(place, direction, row.ahead + 1)};
    }

    int count_ways_to_five(Point place, Point direction) const {
        return static_cast<int>(std::ranges::count_if(ends_of(place, direction), [&](Point end) {
            return board_.at(end) == Stone::none && run(end, direction).length() == five;
        }));
    }

    bool is_open_four(Point place, Point direction) const {
        return run(place, direction).length() == five - 1 &&
               count_ways_to_five(place, direction) == 2;
    }

    /// One line can hold two fours, as in X.XXX.X, but an open four is only one.
    int count_fours(Point place, Point direction) const {
        return is_open_four(place, direction) ? 1 : count_ways_to_five(place, direction);
    }

    /// Whether one more stone makes an open four through `place`.
    bool has_three(Point place, Point direction, bool legally) {
        return std::ranges::any_of(ends_of(place, direction), [&](Point end) {
            if (board_.at(end) != Stone::none || !makes_open_four(end, direction, place))
                return false;
            return !legally || (!wins(board_, end, stone_, rule_) && foul_at(end) == nullptr);
        });
    }

    bool makes_open_four(Point added, Point direction, Point through) {
        const TrialStone trial(board_, added, stone_);
        return is_open_four(through, direction);
    }

    Board& board_;
    Stone stone_;
    Rule rule_;
};

}  // namespace

bool wins(const Board& board, Point place, Stone stone, Rule rule) {
    return std::ranges::any_of(directions, [&](Point direction) {
        return is_winning_length(run_through(board, place, direction, stone).length(), stone, rule);
    });
}

std::vector<Point> winning_line(const Board& board, Point place, Stone stone, Rule rule) {
    for (const Point direction : directions) {
        const Run run = run_through(board, place, direction, stone);
        if (!is_winning_length(run.length(), stone, rule)) continue;
        std::vector<Point> line;
        for (int step = -run.behind; step <= run.ahead; ++step)
            line.push_back(along(place, direction, step));
        return line;
    }
    return {};
}

Result<> check_move(Board& board, Point place, Stone stone, Rule rule) {
    const Point shown = place + Point{1, 1};
    if (board.at(place) == Stone::off_board) {
        return fail("{},{} is off the {}x{} board", shown.x, shown.y, board.bounds().width(),
                    board.bounds().height());
    }
    if (board.at(place) != Stone::none) return fail("{},{} is occupied", shown.x, shown.y);
    if (rule != Rule::omok && (rule != Rule::renju || stone != Stone::black)) return {};
    if (const char* foul = Shapes(board, stone, rule).foul_at(place)) {
        return fail("{},{} is forbidden to {}: it makes {}", shown.x, shown.y, name_of(stone),
                    foul);
    }
    return {};
}

}  // namespace hanji::omok
