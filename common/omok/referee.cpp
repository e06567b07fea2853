#include "common/omok/referee.hpp"

namespace hanji::omok {
namespace {

using Phase = Match::Phase;
using Proposal = Match::Proposal;

void start_turn(Match& match, Time now) {
    match.allowance = match.settings.turn;
    match.deadline = now + match.allowance;
    match.proposal = Proposal::none;
}

void start_game(Match& match, Time now, bool coin) {
    const auto& [first, second] = match.seats;
    if (match.games++ == 0) {
        match.black_seat = coin ? 1 : 0;
    } else if (first.points != second.points) {
        match.black_seat = first.points > second.points ? 0 : 1;
    } else {
        match.black_seat = 1 - match.black_seat;
    }
    for (Match::Seat& seat : match.seats) seat.has_extended = false;
    match.moves.clear();
    match.winning_line.clear();
    match.phase = Phase::playing;
    match.news =
        fmt::format("Game {}: {} has black", match.games, match.seats[match.black_seat].name);
    start_turn(match, now);
}

void end_game(Match& match, std::optional<std::size_t> winner, std::string_view how) {
    match.phase = Phase::over;
    match.proposal = Proposal::none;
    match.news = winner ? fmt::format("{} wins {}", match.seats[*winner].name, how)
                        : fmt::format("A draw: {}", how);
    if (winner) ++match.seats[*winner].points;
}

Result<> set_up(Match& match, const Command& command, const std::string& name) {
    if (match.is_on()) return fail("the settings cannot change while a game is on");
    const bool has_players = !match.seats[0].name.empty() || !match.seats[1].name.empty();
    if (has_players && !match.seat_of(name))
        return fail("only a seated player may change the settings");
    const auto& numbers = command.numbers;
    Settings& settings = match.settings;
    if (!numbers.empty()) settings.size = numbers[0];
    if (numbers.size() > 1) settings.rule = command.choice<Rule>(1);
    if (numbers.size() > 2) settings.turn = std::chrono::seconds(numbers[2]);
    if (numbers.size() > 3) settings.timeout_loses = command.choice<bool>(3);
    if (settings.size < min_board_size || settings.size > max_board_size) {
        return fail("a board has {} to {} points a side", min_board_size, max_board_size);
    }
    if (settings.turn <= Duration{} || settings.turn > longest_turn)
        return fail("a turn has 1 to {} seconds", longest_turn.count() / 1000);
    match.moves.clear();
    match.winning_line.clear();
    return {};
}

Result<> sit(Match& match, const std::string& name, Time now, bool coin) {
    if (match.seat_of(name)) return fail("{} has a seat already", name);
    const auto free = match.seat_of("");
    if (!free)
        return fail("both seats are taken, by {} and {}", match.seats[0].name, match.seats[1].name);
    match.seats[*free].name = name;
    match.news = name + " sits down";
    if (!match.seat_of("")) start_game(match, now, coin);
    return {};
}

Result<> stand(Match& match, std::size_t seat) {
    if (match.is_on()) return fail("a game is on; resign first");
    Match next{.settings = match.settings, .news = match.seats[seat].name + " leaves the seat"};
    next.seats[1 - seat].name = match.seats[1 - seat].name;
    match = std::move(next);
    return {};
}

Result<> play(Match& match, std::size_t seat, Point place, Time now) {
    if (seat != match.seat_to_move()) return fail("it is {}'s turn", match.seats[1 - seat].name);
    Board board = match.board();
    const Stone stone = match.stone_to_move();
    HANJI_TRY(check_move(board, place, stone, match.settings.rule));
    board.set(place, stone);
    match.moves.push_back(place);
    match.winning_line = winning_line(board, place, stone, match.settings.rule);
    if (!match.winning_line.empty()) {
        end_game(match, seat, "with five in a row");
    } else if (board.is_full()) {
        end_game(match, std::nullopt, "the board is full");
    }
    start_turn(match, now);
    return {};
}

Result<> extend(Match& match, std::size_t seat) {
    if (seat != match.seat_to_move()) return fail("time can be added only to your own turn");
    if (std::exchange(match.seats[seat].has_extended, true))
        return fail("you have added time in this game already");
    match.deadline += extension;
    match.allowance += extension;
    match.news =
        fmt::format("{} adds {} seconds", match.seats[seat].name, extension.count() / 1000);
    return {};
}

/// The index of the seat's last stone among the moves.
std::optional<std::size_t> last_stone_of(const Match& match, std::size_t seat) {
    for (std::size_t index = match.moves.size(); index-- > 0;) {
        if (match.moves[index] != pass && stone_of_move(index) == match.stone_of(seat))
            return index;
    }
    return std::nullopt;
}

/// Makes the proposal, or accepts it if the opponent has made the same one.
Result<> propose(Match& match, std::size_t seat, Proposal proposal, Time now) {
    const std::string& name = match.seats[seat].name;
    if (match.proposal == proposal && match.proposer_seat == seat)
        return fail("you have asked already");
    if (match.proposal != proposal) {
        if (proposal == Proposal::take_back && !last_stone_of(match, seat))
            return fail("you have no stone to take back");
        match.proposal = proposal;
        match.proposer_seat = seat;
        match.news =
            fmt::format("{} asks {}", name,
                        proposal == Proposal::restart ? "for a new game" : "to take a move back");
    } else if (proposal == Proposal::restart) {
        start_game(match, now, false);
    } else {
        match.moves.resize(last_stone_of(match, match.proposer_seat).value_or(match.moves.size()));
        match.news = name + " allows the take-back";
        start_turn(match, now);
    }
    return {};
}

Result<> decline(Match& match, const std::string& name) {
    if (std::exchange(match.proposal, Proposal::none) == Proposal::none)
        return fail("nothing has been asked");
    match.news = name + " says no";
    return {};
}

Result<> carry_out(Match& match, const Command& command, const std::string& name, Time now,
                   bool coin) {
    if (command.verb == Verb::clock) return fail("only the referee keeps the clock");
    if (command.verb == Verb::omok) return set_up(match, command, name);
    if (command.verb == Verb::sit) return sit(match, name, now, coin);
    const auto seat = match.seat_of(name);
    if (!seat) return fail("{} has no seat, and can only watch", name);
    if (command.verb == Verb::stand) return stand(match, *seat);
    if (match.phase == Phase::waiting) return fail("the game starts when both seats are taken");
    if (match.phase == Phase::over) {
        if (command.verb != Verb::restart) return fail("the game is over; restart begins the next");
        start_game(match, now, coin);
        return {};
    }
    switch (command.verb) {
        case Verb::play: return play(match, *seat, command.point(), now);
        case Verb::extend: return extend(match, *seat);
        case Verb::restart: return propose(match, *seat, Proposal::restart, now);
        case Verb::takeback: return propose(match, *seat, Proposal::take_back, now);
        case Verb::resign:
            end_game(match, 1 - *seat, fmt::format("as {} resigns", name));
            return {};
        default: return decline(match, name);
    }
}

}  // namespace

Command set_up_command(const Settings& settings) {
    return make_command(Verb::omok)
        .with(settings.size)
        .with(settings.rule)
        .with(settings.turn.count() / 1000)
        .with(settings.timeout_loses);
}

Result<Match> referee(Match match, const Command& command, const std::string& name, Time now,
                      bool coin) {
    if (match.phase != Phase::over) match.news.clear();
    HANJI_TRY(carry_out(match, command, name, now, coin));
    return match;
}

Match time_out(Match match, Time now) {
    const std::size_t late = match.seat_to_move();
    if (match.settings.timeout_loses) {
        end_game(match, 1 - late, fmt::format("as {}'s time is up", match.seats[late].name));
        return match;
    }
    // Two passes cancel out, so a deserted game does not grow.
    if (!match.moves.empty() && match.moves.back() == pass) {
        match.moves.pop_back();
    } else {
        match.moves.push_back(pass);
    }
    match.news = fmt::format("{}'s time is up, and the turn passes", match.seats[late].name);
    start_turn(match, now);
    return match;
}

Match resume(Match match, Time start) {
    match.deadline = start + match.allowance;
    match.news = "The game goes on after a break";
    return match;
}

}  // namespace hanji::omok
