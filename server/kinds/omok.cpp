// A room that holds a match of omok. Its canvas is a picture of the board.

#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/log/sealed.hpp"
#include "common/omok/match_codec.hpp"
#include "common/omok/picture.hpp"
#include "common/omok/referee.hpp"
#include "server/kinds/kinds.hpp"

namespace hanji::server {
namespace {

/// Extra time for the player whose turn it is to reconnect after an outage.
constexpr Duration time_to_reconnect = std::chrono::seconds(2);

omok::Match match_before(const NextEntry& next) {
    return omok::match_of(next.state).value_or(omok::Match{});
}

void record(const omok::Match& match, const NextEntry& next) {
    const Canvas picture = omok::picture_of(match);
    next.entry.rules_state = omok::state_of(match);
    if (next.history.is_untouched()) {
        next.entry.diff = difference(next.history.canvas(), picture);
        return next.history.set_up(next.entry);
    }
    next.entry.diff = replace_canvas(next.history.canvas(), picture);
    if (next.entry.diff.empty()) return next.history.note(next.entry);
    next.history.write(next.entry);
}

class OmokRules : public Rules {
public:
    bool recognises(const RulesState& state) const override {
        return omok::match_of(state).has_value();
    }

    bool has_command(Verb verb) const override { return omok::is_game_command(verb); }

    std::string refusal_of_other_commands() const override {
        return "this room holds a game of omok, so it takes no drawing or undo";
    }

    Result<> check_first_command(Verb verb) const override {
        if (verb != Verb::omok) return fail("there is no game here yet; omok sets one up");
        return {};
    }

    Result<> run(const NextEntry& next, Author& /*author*/) const override {
        HANJI_TRY(check_arguments(next.entry.command));
        // A fair coin, since neither player can choose both the checksum and the millisecond.
        const bool coin = checksum_of(std::to_string(to_ms(next.now)), next.checksum) % 2 == 1;
        HANJI_ASSIGN(const omok::Match match, omok::referee(match_before(next), next.entry.command,
                                                            next.entry.author, next.now, coin));
        record(match, next);
        return {};
    }

    std::optional<Time> deadline(const RulesState& state) const override {
        const auto match = omok::match_of(state);
        return match && match->is_on() ? std::optional(match->deadline) : std::nullopt;
    }

    void expire(const NextEntry& next, bool outage) const override {
        next.entry.command = make_command(Verb::clock);
        const omok::Match match = match_before(next);
        record(outage ? omok::resume(match, next.now + time_to_reconnect)
                      : omok::time_out(match, next.now),
               next);
    }

    std::string own_name() const override { return "referee"; }
};

}  // namespace

const Rules& omok_rules() {
    static const OmokRules rules;
    return rules;
}

}  // namespace hanji::server
