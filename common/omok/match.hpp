#pragma once

#include <optional>
#include <string>

#include "common/base/time.hpp"
#include "common/omok/rules.hpp"
#include "common/text/names.hpp"

namespace hanji::omok {

inline constexpr int min_board_size = 5;
inline constexpr int max_board_size = 25;
inline constexpr Duration longest_turn = std::chrono::hours(24);
inline constexpr Duration extension = std::chrono::seconds(10);

struct Settings {
    int size = 16;
    Rule rule = Rule::freestyle;
    Duration turn = std::chrono::seconds(30);
    /// Whether running out of time loses the game. If not, the turn passes.
    bool timeout_loses = false;

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// Two seats, their points, and the game at hand. proto/omok.proto has more on each member.
struct Match {
    enum class Phase : std::uint8_t { waiting, playing, over };
    enum class Proposal : std::uint8_t { none, take_back, restart };
    struct Seat {
        std::string name;
        int points = 0;
        bool has_extended = false;
    };

    Settings settings;
    std::array<Seat, 2> seats;
    std::size_t black_seat = 0;
    int games = 0;
    Phase phase = Phase::waiting;
    std::vector<Point> moves;
    std::vector<Point> winning_line;
    Time deadline;
    Duration allowance{};
    Proposal proposal = Proposal::none;
    std::size_t proposer_seat = 0;
    std::string news;

    bool is_on() const { return phase == Phase::playing; }
    Stone stone_to_move() const { return stone_of_move(moves.size()); }
    Stone stone_of(std::size_t seat) const {
        return seat == black_seat ? Stone::black : Stone::white;
    }
    std::size_t seat_to_move() const { return (black_seat + moves.size()) % 2; }

    std::optional<std::size_t> seat_of(std::string_view name) const {
        for (const std::size_t seat : {0, 1}) {
            if (seats[seat].name == name) return seat;
        }
        // The exact spelling goes first, since a stored match may have seated both bob and Bob.
        for (const std::size_t seat : {0, 1}) {
            if (is_same_person(seats[seat].name, name)) return seat;
        }
        return std::nullopt;
    }

    Board board() const {
        Board board({settings.size, settings.size});
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (moves[index] != pass) board.set(moves[index], stone_of_move(index));
        }
        return board;
    }
};

}  // namespace hanji::omok
