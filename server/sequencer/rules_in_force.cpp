#include "server/sequencer/rules_in_force.hpp"

#include <algorithm>

#include "common/drawing/table.hpp"

namespace hanji::server {

RulesInForce::RulesInForce(RoomKinds kinds, const RulesState& state) : kinds_(kinds) {
    state_has_changed(state);
    is_as_loaded_ = true;
}

Result<const Rules*> RulesInForce::rules_for(const Command& command, bool is_untouched) const {
    if (present_ == nullptr)
        return fail(ErrorKind::unsupported,
                    "this server does not know the room's kind; upgrade it");
    if (present_->has_command(command.verb)) return present_;

    const auto other = std::ranges::find_if(
        kinds_, [&](const Rules* rules) { return rules->has_command(command.verb); });
    if (other == kinds_.end()) {
        HANJI_TRY(check_arguments(command));
        return fail(ErrorKind::unsupported, "no kind of room on this server has that command");
    }
    if (!is_untouched) return fail("{}", present_->refusal_of_other_commands());
    HANJI_TRY((*other)->check_first_command(command.verb));
    return *other;
}

void RulesInForce::state_has_changed(const RulesState& state) {
    const auto found =
        std::ranges::find_if(kinds_, [&](const Rules* rules) { return rules->recognises(state); });
    present_ = found != kinds_.end() ? *found : nullptr;
    deadline_ = present_ != nullptr ? present_->deadline(state) : std::nullopt;
    is_as_loaded_ = false;
}

std::optional<Time> RulesInForce::deadline(bool anyone_here) const {
    if (!deadline_ || !is_as_loaded_) return deadline_;
    return anyone_here ? std::optional(Time{}) : std::nullopt;
}

bool RulesInForce::is_after_outage(Time now) const {
    constexpr Duration longest_usual_delay = std::chrono::seconds(5);
    return is_as_loaded_ || now > deadline_.value_or(now) + longest_usual_delay;
}

}  // namespace hanji::server
