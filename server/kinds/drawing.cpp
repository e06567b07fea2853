// A room to draw in, which is what a new room is.

#include "common/drawing/table.hpp"
#include "server/kinds/kinds.hpp"
#include "server/sequencer/restore_plan.hpp"

namespace hanji::server {
namespace {

class DrawingRules : public Rules {
public:
    bool recognises(const RulesState& state) const override { return state == nullptr; }

    bool has_command(Verb verb) const override {
        const CommandSpec* spec = find_command(verb);
        return (spec != nullptr && spec->draws()) || verb == Verb::undo || verb == Verb::redo ||
               RestorePlan::is_needed_for(verb);
    }

    std::string refusal_of_other_commands() const override {
        return "this room holds a drawing; a game needs a new room";
    }

    Result<> run(const NextEntry& next, ClientRecord& client) const override {
        Command& command = next.entry.command;
        if (command.verb == Verb::undo || command.verb == Verb::redo) {
            HANJI_TRY(check_arguments(command));
            const auto scope = command.choice<UndoScope>(0);
            return command.verb == Verb::undo ? next.history.undo(next.entry, scope)
                                              : next.history.redo(next.entry, scope);
        }
        if (command.hints.seen != 0 && command.hints.seen < next.history.seq()) {
            HANJI_TRY(check_arguments(command));
            next.history.follow_others(command, next.entry.author);
        }
        HANJI_ASSIGN(auto&& edit, edit_of(next.history.canvas(), command));
        next.entry.diff = std::move(edit.diff);
        next.entry.rearrangement = std::move(edit.rearrangement);
        const bool is_new_canvas =
            command.verb == Verb::new_canvas || command.verb == Verb::new_letter_canvas;
        if (is_new_canvas && next.history.is_untouched()) {
            next.history.set_up(next.entry);
        } else {
            next.write_step(client);
        }
        return {};
    }
};

}  // namespace

const Rules& drawing_rules() {
    static const DrawingRules rules;
    return rules;
}

}  // namespace hanji::server
