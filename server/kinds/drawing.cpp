// A room to draw in, which is what a new room is.

#include "common/artwork/commands.hpp"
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
               is_setting_command(verb) || RestorePlan::is_needed_for(verb);
    }

    std::string refusal_of_other_commands() const override {
        return "this room holds a drawing; a game needs a new room";
    }

    Result<> run(const NextEntry& next, Author& author) const override {
        Command& command = next.entry.command;
        if (command.verb == Verb::undo || command.verb == Verb::redo) {
            HANJI_TRY(check_arguments(command));
            const auto scope = command.choice<UndoScope>(0);
            return command.verb == Verb::undo ? next.history.undo(next.entry, scope)
                                              : next.history.redo(next.entry, scope);
        }
        const Artwork& artwork = next.history.artwork();
        const auto plane = plane_for(artwork.structure(), command.destination);
        if (plane && command.hints.seen != 0 && command.hints.seen < next.history.seq()) {
            HANJI_TRY(check_arguments(command));
            next.history.follow_others(command, *plane, next.entry.author);
        }
        if (plane && artwork.is_plain() && !is_setting_command(command.verb))
            return draw_on_plain_picture(next, author);
        // An id that was undone is free again, but its old steps may still be redone.
        if (adds_layer_or_frame(command) && command.destination.new_id == 0)
            command.destination.new_id = unused_id(artwork, next.history.seq());
        HANJI_ASSIGN(ArtworkChange change,
                     next.history.memory().watch([&] { return change_of(artwork, command); }));
        return next.write_step(author, std::move(change));
    }

private:
    /// It does what change_of() would, without the allocations that show in the rate of edits.
    static Result<> draw_on_plain_picture(const NextEntry& next, Author& author) {
        const Command& command = next.entry.command;
        const auto work_out = [&] { return edit_of(next.history.canvas(), command); };
        HANJI_ASSIGN(auto&& edit, next.history.memory().watch(work_out));
        next.entry.diff = std::move(edit.diff);
        next.entry.rearrangement = std::move(edit.rearrangement);
        const bool is_new_canvas =
            command.verb == Verb::new_canvas || command.verb == Verb::new_letter_canvas;
        if (!is_new_canvas || !next.history.is_untouched()) return next.write_step(author);
        next.history.set_up(next.entry);
        return {};
    }
};

}  // namespace

const Rules& drawing_rules() {
    static const DrawingRules rules;
    return rules;
}

}  // namespace hanji::server
