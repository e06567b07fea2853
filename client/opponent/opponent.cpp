#include "client/opponent/opponent.hpp"

#include "common/omok/match_codec.hpp"
#include "common/omok/search.hpp"
#include "common/system/environment.hpp"

namespace hanji::omok {
namespace {

Result<> take_turn(Client& client, const RoomView& room, const Match& match, Strategy& strategy) {
    const auto move =
        strategy.move(match, match.deadline - (steady_time() + room.server_clock_ahead));
    if (!move) {
        HANJI_TRY(client.send(make_command(Verb::say, {}, "I resign: " + move.error().message)));
        HANJI_TRY(client.send(make_command(Verb::resign)));
        HANJI_TRY(client.sync());
        return fail(move.error());
    }
    // The position may have changed during the thinking.
    const auto present = match_of(client.view().notes.rules_state());
    if (present && present->games == match.games && present->moves == match.moves)
        HANJI_TRY(client.send(make_command(Verb::play, {*move})));
    return {};
}

class BuiltIn : public Strategy {
public:
    Result<Point> move(const Match& match, Duration /*time_left*/) override {
        const auto chosen = choose_move(match.board(), match.stone_to_move(), match.settings.rule,
                                        static_cast<std::uint32_t>(random_id()));
        if (!chosen) return fail("every free point is forbidden");
        return *chosen;
    }
};

}  // namespace

std::unique_ptr<Strategy> built_in_strategy() {
    return std::make_unique<BuiltIn>();
}

Result<> play_games(Client& client, const std::string& name, Strategy& strategy, int games,
                    const std::function<void(const Match&)>& game_over) {
    int finished = 0;
    for (std::vector<RoomEvent> events;;) {
        HANJI_TRY(client.sync());
        // Find finished games in the entries, since the view may already show the next game.
        std::ranges::move(client.take_events(), std::back_inserter(events));
        for (const RoomEvent& event : std::exchange(events, {})) {
            const auto* entry = std::get_if<Entry>(&event);
            const auto after = entry != nullptr ? match_of(entry->rules_state) : std::nullopt;
            if (!after || after->phase != Match::Phase::over || entry->command.verb == Verb::omok)
                continue;
            game_over(*after);
            if (++finished == games) return {};
        }
        const RoomView room = client.view();
        const auto match = match_of(room.notes.rules_state());
        const auto seat = match ? match->seat_of(name) : std::nullopt;
        if (!seat) return fail("{} has no seat", name);

        const bool is_asked =
            match->proposal != Match::Proposal::none && match->proposer_seat != *seat;
        if (is_asked) {
            HANJI_TRY(client.send(make_command(
                match->proposal == Match::Proposal::restart ? Verb::restart : Verb::takeback)));
        } else if (match->is_on() && match->seat_to_move() == *seat) {
            HANJI_TRY(take_turn(client, room, *match, strategy));
        } else {
            strategy.get_ready(*match);
            const bool restarts = games > 0 && match->phase == Match::Phase::over;
            // The second seat waits before it restarts. If both restarted at once, the later
            // command would be a proposal to abandon the new game.
            HANJI_ASSIGN(
                events, client.wait_for_events(restarts ? Duration(*seat * 500) : Duration::max()));
            if (restarts && events.empty()) HANJI_TRY(client.send(make_command(Verb::restart)));
        }
    }
}

}  // namespace hanji::omok
