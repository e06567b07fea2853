#include "common/omok/match_codec.hpp"

#include "common/text/unicode.hpp"
#include "proto/omok.pb.h"

namespace hanji {
namespace {

using Numbers = google::protobuf::RepeatedField<std::int32_t>;

void encode_points(const std::vector<Point>& points, int size, Numbers& numbers) {
    for (const Point point : points)
        numbers.Add(point == omok::pass ? -1 : point.y * size + point.x);
}

Result<std::vector<Point>> decode_points(const Numbers& numbers, int size, int least) {
    std::vector<Point> points;
    for (const int number : numbers) {
        if (number < least || number >= size * size) return fail("a move is off the board");
        points.push_back(number == -1 ? omok::pass : Point{number % size, number / size});
    }
    return points;
}

bool is_in_range(const proto::Match& message) {
    constexpr std::int64_t latest_ms = std::int64_t{1} << 50;
    return message.size() >= omok::min_board_size && message.size() <= omok::max_board_size &&
           message.seats_size() == 2 && message.black_seat() < 2 && message.proposer_seat() < 2 &&
           proto::Match::Rule_IsValid(message.rule()) &&
           proto::Match::Phase_IsValid(message.phase()) &&
           proto::Match::Proposal_IsValid(message.proposal()) && message.turn_ms() > 0 &&
           message.deadline_ms() >= 0 && message.deadline_ms() < latest_ms;
}

}  // namespace

void encode(const omok::Match& match, proto::Match& message) {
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
}

Result<std::shared_ptr<const omok::Match>> decode(const proto::Match& message) {
    if (!is_in_range(message)) return fail("a match is malformed");
    const auto seat = [&](int index) {
        const auto& encoded = message.seats(index);
        return omok::Match::Seat{printable(encoded.name()),
                                 static_cast<int>(encoded.points() % INT_MAX),
                                 encoded.has_extended()};
    };
    omok::Match match{
        .settings = {static_cast<int>(message.size()), static_cast<omok::Rule>(message.rule()),
                     Duration(message.turn_ms()), message.timeout_loses()},
        .seats = {seat(0), seat(1)},
        .black_seat = message.black_seat(),
        .games = static_cast<int>(message.games() % INT_MAX),
        .phase = static_cast<omok::Match::Phase>(message.phase()),
        .deadline = time_from_ms(message.deadline_ms()),
        .allowance = Duration(message.allowance_ms()),
        .proposal = static_cast<omok::Match::Proposal>(message.proposal()),
        .proposer_seat = message.proposer_seat(),
        .news = printable(message.news())};
    HANJI_ASSIGN(match.moves, decode_points(message.moves(), match.settings.size, -1));
    HANJI_ASSIGN(match.winning_line, decode_points(message.winning_line(), match.settings.size, 0));
    return std::make_shared<const omok::Match>(std::move(match));
}

}  // namespace hanji
