#pragma once

#include "server/sequencer/rules.hpp"

namespace hanji::server {

/// Knows which kind one room is, and when its rules are next due to act.
class RulesInForce {
public:
    /// `state` is that of the room as it was loaded.
    RulesInForce(RoomKinds kinds, const RulesState& state);

    /// The rules that run the command, or why the room refuses it. An untouched room may still
    /// become any kind.
    Result<const Rules*> rules_for(const Command& command, bool is_untouched) const;
    /// Null if the room is of no kind that is known.
    const Rules* present() const { return present_; }
    void state_has_changed(const RulesState& state);

    /// A deadline from before the room was loaded falls due once there is `anyone_here`.
    std::optional<Time> deadline(bool anyone_here) const;
    /// Whether the deadline has fallen due because the server was down or held up.
    bool is_after_outage(Time now) const;

private:
    RoomKinds kinds_;
    const Rules* present_ = nullptr;
    std::optional<Time> deadline_;
    bool is_as_loaded_ = true;
};

}  // namespace hanji::server
