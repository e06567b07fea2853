// The manager's side of the protocol of Gomocup, the tournament of gomoku programs.

#include "client/opponent/opponent.hpp"
#include "client/opponent/subprocess.hpp"
#include "common/text/unicode.hpp"

namespace hanji::omok {
namespace {

using Clock = Subprocess::Clock;

/// For the move to reach the server in time.
constexpr Duration safety_margin{250};

int gomocup_rule(Rule rule) {
    constexpr int exactly_five = 1;
    constexpr int renju = 4;
    return rule == Rule::freestyle ? 0 : rule == Rule::renju ? renju : exactly_five;
}

class Engine {
public:
    explicit Engine(std::string command) : command_(std::move(command)) {}
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() { stop(); }

    Result<Point> move(const Match& match, Duration time_left) {
        const auto deadline = Clock::now() + std::max(time_left - safety_margin, safety_margin);
        if (!process_ || game_ != match.games) HANJI_TRY(start(match, deadline));
        const auto allowed = std::chrono::duration_cast<Duration>(deadline - Clock::now()) * 4 / 5;
        HANJI_TRY(process_->write(
            fmt::format("INFO timeout_turn {}\r\n{}", allowed.count(), position_of(match))));
        HANJI_ASSIGN(const std::string answer, read_answer(deadline));

        const std::size_t comma = std::min(answer.find(','), answer.size());
        const auto x = to_number<std::int16_t>(trimmed(std::string_view(answer).substr(0, comma)));
        const auto y = to_number<std::int16_t>(
            trimmed(std::string_view(answer).substr(std::min(comma + 1, answer.size()))));
        if (!x || !y) return fail("it answered {}, which is no move", quoted_excerpt(answer));
        Board board = match.board();
        HANJI_TRY(at_place("its move is illegal", check_move(board, {*x, *y}, match.stone_to_move(),
                                                             match.settings.rule)));
        known_ = match.moves;
        return known_.emplace_back(Point{*x, *y});
    }

private:
    void stop() {
        if (process_) std::ignore = process_->write("END\r\n");
        process_.reset();
    }

    Result<> start(const Match& match, Clock::time_point deadline) {
        stop();
        game_ = match.games;
        known_.clear();
        HANJI_ASSIGN(process_, Subprocess::start(command_));
        HANJI_TRY(process_->write(fmt::format("START {}\r\n", match.settings.size)));
        HANJI_ASSIGN(const std::string answer, read_answer(deadline));
        if (ascii_lower(answer) != "ok")
            return fail("it answered {} to START", quoted_excerpt(answer));
        return process_->write(fmt::format("INFO timeout_match 0\r\nINFO rule {}\r\n",
                                           gomocup_rule(match.settings.rule)));
    }

    /// Just the last move if the engine knows the rest, and otherwise the whole board.
    std::string position_of(const Match& match) const {
        const auto& moves = match.moves;
        if (moves.empty() && known_.empty()) return "BEGIN\r\n";
        if (moves.size() == known_.size() + 1 && moves.back() != pass &&
            std::equal(known_.begin(), known_.end(), moves.begin())) {
            return fmt::format("TURN {},{}\r\n", moves.back().x, moves.back().y);
        }
        std::string board = "BOARD\r\n";
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (moves[index] == pass) continue;
            board += fmt::format("{},{},{}\r\n", moves[index].x, moves[index].y,
                                 stone_of_move(index) == match.stone_to_move() ? 1 : 2);
        }
        return board + "DONE\r\n";
    }

    Result<std::string> read_answer(Clock::time_point deadline) {
        for (;;) {
            HANJI_ASSIGN(const std::string line, process_->read_line(deadline));
            const std::string lower = ascii_lower(trimmed(line));
            if (!lower.empty() && !lower.starts_with("message") && !lower.starts_with("debug"))
                return std::string(trimmed(line));
        }
    }

    std::string command_;
    std::unique_ptr<Subprocess> process_;
    int game_ = 0;
    /// The moves that the engine has been told of, or has made.
    std::vector<Point> known_;
};

}  // namespace

Strategy engine_strategy(std::string command) {
    const std::string name = fmt::format("the engine {} has failed", quoted_excerpt(command));
    return [name, engine = std::make_shared<Engine>(std::move(command))](const Match& match,
                                                                         Duration time_left) {
        return at_place(name, engine->move(match, time_left));
    };
}

}  // namespace hanji::omok
