#pragma once

#include <set>
#include <vector>

#include "common/drawing/command.hpp"
#include "common/wire/refusal.hpp"

namespace hanji {

/// Follows the steps that a client's pending commands will make, so that its own undo and redo of
/// them can be shown before the room has answered. A step is named by its first ticket.
class PendingSteps {
public:
    /// Returns the step that an edit goes into.
    Ticket write(Ticket ticket, std::uint32_t token) {
        if (token == 0 || token != open_token_ || live_.empty()) live_.push_back(ticket);
        open_token_ = token;
        undone_.clear();
        return live_.back();
    }

    /// Takes an undo or a redo, and returns whether it switches one of these steps.
    bool switch_step(const Command& command) {
        const bool undoes = command.verb == Verb::undo;
        std::vector<Ticket>& from = undoes ? live_ : undone_;
        open_token_ = 0;
        // Any other is resolved among steps that only the room knows, so the order is lost.
        if (command.choice<UndoScope>(0) != UndoScope::mine || from.empty()) {
            live_.clear();
            undone_.clear();
            return false;
        }
        const Ticket step = (undoes ? undone_ : live_).emplace_back(from.back());
        from.pop_back();
        if (undoes) {
            off_.insert(step);
        } else {
            off_.erase(step);
        }
        return true;
    }

    bool is_live(Ticket step) const { return !off_.contains(step); }

private:
    /// Newest last.
    std::vector<Ticket> live_;
    std::vector<Ticket> undone_;
    std::set<Ticket> off_;
    std::uint32_t open_token_ = 0;
};

}  // namespace hanji
