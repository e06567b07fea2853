#include "common/omok/search.hpp"

#include <random>

namespace hanji::omok {
namespace {

constexpr int window = 5;
constexpr int longest_chain = 8;
constexpr int positions_per_search = 400;
constexpr std::size_t most_defences = 40;

class Search {
public:
    Search(Board board, Rule rule) : board_(std::move(board)), rule_(rule) {}

    std::optional<Point> best_move(Stone me, std::uint32_t seed) {
        const Stone other = opponent_of(me);
        const std::vector<Point> moves = ranked_moves(me, seed);
        if (moves.empty()) return std::nullopt;
        for (const Stone player : {me, other}) {
            const auto decisive = std::ranges::find_if(
                moves, [&](Point move) { return wins(board_, move, player, rule_); });
            if (decisive != moves.end()) return *decisive;
        }
        if (const auto attack = winning_chain(me, longest_chain)) return attack;
        // If no move stops a long chain of fours, at least stop a short one. The opponent may not
        // see the long one.
        for (const int length : {longest_chain, 1}) {
            for (std::size_t index = 0; index < std::min(moves.size(), most_defences); ++index) {
                const TrialStone trial(board_, moves[index], me);
                // Skip moves that make a four: they force a reply, but leave the threat in place.
                if (winning_places(moves[index], me).empty() && !winning_chain(other, length))
                    return moves[index];
            }
        }
        return moves.front();
    }

private:
    bool is_legal(Point place, Stone stone) {
        return check_move(board_, place, stone, rule_).has_value();
    }

    /// Calls `visit(count)` for each five places through `place` that hold only `count` of `stone`.
    template <class Visit>
    void for_each_window(Point place, Stone stone, Visit visit) const {
        for (const Point direction : directions) {
            for (int start = 1 - window; start <= 0; ++start) {
                int own = 0;
                int empty = 0;
                for (int step = start; step < start + window; ++step) {
                    const Stone there = board_.at(along(place, direction, step));
                    own += there == stone ? 1 : 0;
                    empty += there == Stone::none ? 1 : 0;
                }
                if (own + empty == window) visit(own);
            }
        }
    }

    /// The legal moves, those first that are in the most promising windows of either player.
    std::vector<Point> ranked_moves(Stone me, std::uint32_t seed) {
        constexpr std::array attack = {7, 35, 800, 15'000, 800'000};
        constexpr std::array defence = {7, 15, 400, 1'800, 100'000};
        std::minstd_rand random(seed);
        std::vector<std::pair<int, Point>> scored;
        for_each_point(board_.bounds(), [&](Point place) {
            if (!is_legal(place, me)) return;
            const Point off_centre = place + place - board_.bounds().last();
            int score =
                static_cast<int>(random() % 6) - std::abs(off_centre.x) - std::abs(off_centre.y);
            for_each_window(place, me, [&](int count) { score += attack.at(count); });
            for_each_window(place, opponent_of(me), [&](int count) { score += defence.at(count); });
            scored.emplace_back(-score, place);
        });
        std::ranges::sort(scored);
        std::vector<Point> moves;
        for (const auto& [score, place] : scored) moves.push_back(place);
        return moves;
    }

    /// Where `stone` could now win, in a line with `near`.
    std::vector<Point> winning_places(Point near, Stone stone) const {
        std::vector<Point> places;
        for (const Point direction : directions) {
            for (int step = 1 - window; step < window; ++step) {
                const Point place = along(near, direction, step);
                if (board_.at(place) == Stone::none && wins(board_, place, stone, rule_))
                    places.push_back(place);
            }
        }
        return places;
    }

    /// The first move of a win that leaves the opponent no choice, by at most `length` fours.
    std::optional<Point> winning_chain(Stone attacker, int length) {
        // Short ones first, so that the budget is not spent before an open four is seen.
        for (const int limit : {1, length}) {
            positions_left_ = positions_per_search;
            if (const auto first = extend_chain(attacker, limit)) return first;
        }
        return std::nullopt;
    }

    std::optional<Point> extend_chain(Stone attacker, int length) {
        if (length == 0 || --positions_left_ < 0) return std::nullopt;
        std::optional<Point> found;
        for_each_point(board_.bounds(), [&](Point place) {
            if (found || board_.at(place) != Stone::none) return;
            int most = 0;
            for_each_window(place, attacker, [&](int count) { most = std::max(most, count); });
            if (most >= 3 && is_legal(place, attacker) && four_wins(place, attacker, length))
                found = place;
        });
        return found;
    }

    bool four_wins(Point place, Stone attacker, int length) {
        const Stone defender = opponent_of(attacker);
        const TrialStone four(board_, place, attacker);
        const std::vector<Point> threats = winning_places(place, attacker);
        if (threats.empty() || wins(board_, threats.front(), defender, rule_)) return false;
        if (threats.size() > 1 || !is_legal(threats.front(), defender)) return true;
        const TrialStone block(board_, threats.front(), defender);
        return winning_places(threats.front(), defender).empty() &&
               extend_chain(attacker, length - 1);
    }

    Board board_;
    Rule rule_;
    int positions_left_ = 0;
};

}  // namespace

std::optional<Point> choose_move(Board board, Stone stone, Rule rule, std::uint32_t seed) {
    return Search(std::move(board), rule).best_move(stone, seed);
}

}  // namespace hanji::omok
