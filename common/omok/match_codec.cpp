#include "common/omok/match_codec.hpp"

#include "common/text/unicode.hpp"
#include "common/wire/packets.hpp"
#include "proto/omok.pb.h"

namespace hanji::omok {
namespace {

using Numbers = google::protobuf::RepeatedField<std::int32_t>;

void encode_points(const std::vector<Point>& points, int size, Numbers& numbers) {
    for (const Point point : points) numbers.Add(point == pass ? -1 : point.y * size + point.x);
}

/// Returns false if one is off the board.
bool decode_points(const Numbers& numbers, int size, int least, std::vector<Point>& points) {
    for (const int number : numbers) {
        if (number < least || number >= size * size) return false;
        points.push_back(number == -1 ? pass : Point{number % size, number / size});
    }
    return true;
}

bool is_in_range(const proto::Match& message) {
    constexpr std::int64_t latest_ms = std::int64_t{1} << 50;
    return message.size() >= min_board_size && message.size() <= max_board_size &&
           message.seats_size() == 2 && message.black_seat() < 2 && message.proposer_seat() < 2 &&
           proto::Match::Rule_IsValid(message.rule()) &&
           proto::Match::Phase_IsValid(message.phase()) &&
           proto::Match::Proposal_IsValid(message.proposal()) && message.turn_ms() > 0 &&
           message.deadline_ms() >= 0 && message.deadline_ms() < latest_ms;
}

}  // namespace

RulesState state_of(const Match& match) {
    proto::Match message;
    message.set_size(match.settings.size);
    message.set_rule(static_cast<proto::Match::Rule>(match.settings.rule));
    message.set_turn_ms(static_cast<std::uint32_t>(match.settings.turn.count()));
    message.set_timeout_loses(match.settings.timeout_loses);
    for (const auto& seat : match.seats) {
        auto& encoded = *message.add_seats();
        encoded.set_name(seat.name);
        encoded.set_points(seat.points);
        encoded.set_has_extended(seat.has_extended);
    }
    message.set_black_seat(static_cast<std::uint32_t>(match.black_seat));
    message.set_games(match.games);
    message.set_phase(static_cast<proto::Match::Phase>(match.phase));
    encode_points(match.moves, match.settings.size, *message.mutable_moves());
    encode_points(match.winning_line, match.settings.size, *message.mutable_winning_line());
    message.set_deadline_ms(to_ms(match.deadline));
    message.set_allowance_ms(static_cast<std::uint32_t>(match.allowance.count()));
    message.set_proposal(static_cast<proto::Match::Proposal>(match.proposal));
    message.set_proposer_seat(static_cast<std::uint32_t>(match.proposer_seat));
    message.set_news(match.news);
    return make_rules_state(message.SerializeAsString());
}

std::optional<Match> match_of(const RulesState& state) {
    proto::Match message;
    if (!state || !parse_message(*state, message) || !is_in_range(message)) return std::nullopt;
    const auto seat = [&](int index) {
        const auto& encoded = message.seats(index);
        return Match::Seat{printable(encoded.name()), static_cast<int>(encoded.points() % INT_MAX),
                           encoded.has_extended()};
    };
    Match match{.settings = {static_cast<int>(message.size()), static_cast<Rule>(message.rule()),
                             Duration(message.turn_ms()), message.timeout_loses()},
                .seats = {seat(0), seat(1)},
                .black_seat = message.black_seat(),
                .games = static_cast<int>(message.games() % INT_MAX),
                .phase = static_cast<Match::Phase>(message.phase()),
                .deadline = time_from_ms(message.deadline_ms()),
                .allowance = Duration(message.allowance_ms()),
                .proposal = static_cast<Match::Proposal>(message.proposal()),
                .proposer_seat = message.proposer_seat(),
                .news = printable(message.news())};
    const bool on_board =
        decode_points(message.moves(), match.settings.size, -1, match.moves) &&
        decode_points(message.winning_line(), match.settings.size, 0, match.winning_line);
    return on_board ? std::optional(std::move(match)) : std::nullopt;
}

}  // namespace hanji::omok
