// The part of Journal that referees a game room and keeps its clock.

#include "common/drawing/replace.hpp"
#include "common/drawing/table.hpp"
#include "common/omok/match_codec.hpp"
#include "common/omok/picture.hpp"
#include "common/omok/referee.hpp"
#include "server/sequencer/journal.hpp"

namespace hanji::server {
namespace {

/// A deadline missed by more than this means that the server itself was held up.
constexpr Duration longest_delay = std::chrono::seconds(5);
/// For the player to move to find the server again after a break.
constexpr Duration time_to_reconnect = std::chrono::seconds(2);

}  // namespace

Result<> Journal::check_kind_of_room(Verb verb) const {
    if (verb == Verb::say || verb == Verb::mark) return {};
    const bool for_game = omok::is_game_command(verb);
    if (notes_.rules_state() && !for_game)
        return fail("this room holds a game of omok, so it takes no drawing or undo");
    if (notes_.rules_state() || !for_game) return {};
    if (!history_->is_untouched())
        return fail("this room holds a drawing; a game needs a new room");
    if (verb != Verb::omok) return fail("there is no game here yet; omok sets one up");
    return {};
}

Result<> Journal::play(Time now) {
    HANJI_TRY(check_arguments(entry_.command));
    // Neither player can steer both the log's checksum and the millisecond.
    const bool coin = checksum_of(std::to_string(to_ms(now)), batch_start().checksum) % 2 == 1;
    const auto before = omok::match_of(notes_.rules_state());
    HANJI_ASSIGN(omok::Match match, omok::referee(before ? *before : omok::Match{}, entry_.command,
                                                  entry_.author, now, coin));
    record(std::move(match));
    return {};
}

void Journal::record(omok::Match match) {
    const Canvas picture = omok::picture_of(match);
    entry_.rules_state = omok::state_of(match);
    clock_is_running_ = true;
    if (history_->is_untouched()) {
        entry_.diff = difference(canvas(), picture);
        return history_->set_up(entry_);
    }
    entry_.diff = replace_canvas(canvas(), picture);
    if (entry_.diff.empty()) return history_->note(entry_);
    history_->write(entry_);
}

std::optional<Time> Journal::deadline(bool anyone_here) const {
    const auto match = omok::match_of(notes_.rules_state());
    if (!match || !match->is_on()) return std::nullopt;
    if (clock_is_running_) return match->deadline;
    return anyone_here ? std::optional(Time{}) : std::nullopt;
}

bool Journal::keep_time(Time now, bool anyone_here) {
    const auto due = deadline(anyone_here);
    if (!due || now < *due) return false;
    const omok::Match match = *omok::match_of(notes_.rules_state());
    begin_entry(make_command(Verb::clock), "referee");
    const bool was_away = !clock_is_running_ || now > *due + longest_delay;
    record(was_away ? omok::resume(match, now + time_to_reconnect) : omok::time_out(match, now));
    finish_entry(now);
    return true;
}

}  // namespace hanji::server
