// The manager's side of the protocol of Gomocup, the tournament of gomoku programs.

#include "client/opponent/opponent.hpp"
#include "client/opponent/subprocess.hpp"
#include "common/text/unicode.hpp"

namespace hanji::omok {
namespace {

using Clock = Subprocess::Clock;

/// For the move to reach the server in time.
constexpr Duration safety_margin{250};
/// What an engine may take to start, while no clock runs for it.
constexpr Duration time_to_start = std::chrono::seconds(20);

int gomocup_rule(Rule rule) {
    constexpr int exactly_five = 1;
    constexpr int renju = 4;
    return rule == Rule::freestyle ? 0 : rule == Rule::renju ? renju : exactly_five;
}

Result<Point> parse_move(std::string_view answer) {
    const std::size_t comma = std::min(answer.find(','), answer.size());
    const auto x = to_number<std::int16_t>(trimmed(answer.substr(0, comma)));
    const auto y =
        to_number<std::int16_t>(trimmed(answer.substr(std::min(comma + 1, answer.size()))));
    if (!x || !y) return fail("it answered {}, which is no move", quoted_excerpt(answer));
    return Point{*x, *y};
}

class Engine : public Strategy {
public:
    explicit Engine(std::string command) : command_(std::move(command)) {}
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() override { stop(); }

    void get_ready(const Match& match) override {
        if (ready_) ready_ = reset_for(match, Clock::now() + time_to_start);
    }

    Result<Point> move(const Match& match, Duration time_left) override {
        const auto deadline = Clock::now() + std::max(time_left - safety_margin, safety_margin);
        return at_place(fmt::format("the engine {} has failed", quoted_excerpt(command_)),
                        ready_.and_then([&] { return ask_for_move(match, deadline); }));
    }

private:
    Result<Point> ask_for_move(const Match& match, Clock::time_point deadline) {
        HANJI_TRY(reset_for(match, deadline));
        const auto allowed = std::chrono::duration_cast<Duration>(deadline - Clock::now()) * 4 / 5;
        HANJI_ASSIGN(std::string answer, ask(fmt::format("INFO timeout_turn {}\r\n{}",
                                                         allowed.count(), position_of(match)),
                                             deadline));
        // An engine that suggests a move has not made it, and waits to be told to.
        if (constexpr std::string_view suggest = "suggest";
            ascii_lower(answer).starts_with(suggest)) {
            HANJI_ASSIGN(const Point suggested, parse_move(answer.substr(suggest.size())));
            HANJI_ASSIGN(answer,
                         ask(fmt::format("PLAY {},{}\r\n", suggested.x, suggested.y), deadline));
        }
        HANJI_ASSIGN(const Point chosen, parse_move(answer));
        Board board = match.board();
        HANJI_TRY(at_place("its move is illegal",
                           check_move(board, chosen, match.stone_to_move(), match.settings.rule)));
        known_ = match.moves;
        return known_.emplace_back(chosen);
    }

    /// Leaves the engine running, with a board that is empty or that TURN can go on from.
    Result<> reset_for(const Match& match, Clock::time_point deadline) {
        if (!process_ || settings_ != match.settings) return start(match, deadline);
        if (known_.empty() || (match.is_on() && goes_on(match.moves))) return {};
        known_.clear();
        // RESTART is optional, and an engine without it is started again.
        const auto answer =
            ask("RESTART\r\n", std::min(deadline, Clock::now() + std::chrono::seconds(1)));
        return answer && ascii_lower(*answer) == "ok" ? Result<>() : start(match, deadline);
    }

    bool goes_on(const std::vector<Point>& moves) const {
        if (moves.size() == known_.size() + 1 && moves.back() != pass)
            return std::equal(known_.begin(), known_.end(), moves.begin());
        return moves == known_;
    }

    void stop() {
        if (process_) std::ignore = process_->write("END\r\n");
        process_.reset();
    }

    Result<> start(const Match& match, Clock::time_point deadline) {
        stop();
        settings_ = match.settings;
        known_.clear();
        HANJI_ASSIGN(process_, Subprocess::start(command_));
        HANJI_ASSIGN(const std::string answer,
                     ask(fmt::format("START {}\r\n", match.settings.size), deadline));
        if (ascii_lower(answer) != "ok")
            return fail("it answered {} to START", quoted_excerpt(answer));
        return process_->write(fmt::format("INFO timeout_match 0\r\nINFO rule {}\r\n",
                                           gomocup_rule(match.settings.rule)));
    }

    /// Just the last move if the engine knows the rest, and otherwise the whole board.
    std::string position_of(const Match& match) const {
        const auto& moves = match.moves;
        if (moves.empty()) return "BEGIN\r\n";
        if (moves != known_ && goes_on(moves))
            return fmt::format("TURN {},{}\r\n", moves.back().x, moves.back().y);
        std::string board = "BOARD\r\n";
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (moves[index] == pass) continue;
            board += fmt::format("{},{},{}\r\n", moves[index].x, moves[index].y,
                                 stone_of_move(index) == match.stone_to_move() ? 1 : 2);
        }
        return board + "DONE\r\n";
    }

    Result<std::string> ask(std::string_view lines, Clock::time_point deadline) {
        HANJI_TRY(process_->write(lines));
        for (;;) {
            HANJI_ASSIGN(const std::string line, process_->read_line(deadline));
            const std::string lower = ascii_lower(trimmed(line));
            if (!lower.empty() && !lower.starts_with("message") && !lower.starts_with("debug"))
                return std::string(trimmed(line));
        }
    }

    std::string command_;
    std::unique_ptr<Subprocess> process_;
    Settings settings_;
    Result<> ready_;
    /// The moves that the engine has been told of, or has made.
    std::vector<Point> known_;
};

}  // namespace

std::unique_ptr<Strategy> engine_strategy(std::string command) {
    return std::make_unique<Engine>(std::move(command));
}

}  // namespace hanji::omok
