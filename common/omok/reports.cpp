#include "common/omok/reports.hpp"

#include <algorithm>

#include "common/omok/match_codec.hpp"
#include "common/omok/psq.hpp"

namespace hanji::omok {

std::string latest_event(const RulesState& state) {
    const auto match = match_of(state);
    return match ? match->news : "";
}

Result<std::string> standings(const RulesState& state) {
    const auto match = match_of(state);
    if (!match) return fail("there is no game here; omok sets one up in a new room");
    std::string text;
    for (const std::size_t seat : {match->black_seat, 1 - match->black_seat}) {
        text += fmt::format("{}\t{}\t{}\n", name_of(match->stone_of(seat)), match->seats[seat].name,
                            match->seats[seat].points);
    }
    if (match->is_on())
        return text + fmt::format("turn\t{}\n", match->seats[match->seat_to_move()].name);
    if (match->phase == Match::Phase::over) return text + fmt::format("over\t{}\n", match->news);
    return text + "waiting\n";
}

Result<PsqFile> psq_file(const RulesState& state) {
    const auto match = match_of(state);
    if (!match) return fail("it holds no game of omok");
    GameRecord record{match->board().bounds().size()};
    for (const Point move : match->moves)
        record.moves.push_back(move == pass ? std::nullopt : std::optional(move));
    return PsqFile{write_psq(record, match->seats[match->black_seat].name,
                             match->seats[1 - match->black_seat].name),
                   std::ranges::count(match->moves, pass) > 0};
}

}  // namespace hanji::omok
