// The table of everything that a key can do.

#include <array>

#include "client/editor/dialogs.hpp"
#include "client/editor/typing.hpp"

namespace hanji::editor {
namespace {

void quit(State& state) {
    const bool stranded =
        state.room.pending > 0 && state.room.connection == Connection::reconnecting;
    state.requests.quit = !stranded || state.now < state.confirm_quit_until;
    if (state.requests.quit) return;
    state.warn(fmt::format("Unsaved edits: {}. {} again quits without them", state.room.pending,
                           state.options.keymap.key_of("quit")));
    state.confirm_quit_until = state.notice.until;
}

template <Verb Direction, UndoScope Scope>
void switch_step(State& state) {
    if (!state.send(make_command(Direction).with(Scope))) return;
    if (Direction == Verb::undo && Scope == UndoScope::mine) return return_to_word_start(state);
    state.typing = {};
}

constexpr auto general = std::to_array<Action>({
    {"help", "Ctrl-G", "Show this help", open_help},
    {"prompt", "Ctrl-P", "Type a script command", open_prompt},
    {"undo-mine", "Ctrl-Z", "Undo your last step", switch_step<Verb::undo, UndoScope::mine>},
    {"redo-mine", "Ctrl-Y", "Redo your step", switch_step<Verb::redo, UndoScope::mine>},
    {"undo-room", "Alt-Z", "Undo the room's last step, whoever made it",
     switch_step<Verb::undo, UndoScope::room>},
    {"redo-room", "Alt-Y", "Redo the room's step", switch_step<Verb::redo, UndoScope::room>},
    {"save", "Ctrl-S", "Save; a room saves every edit by itself",
     [](State& state) { state.tell("A room saves every edit by itself"); }},
    {"repaint", "Ctrl-L", "Draw the screen again",
     [](State& state) { state.requests.repaint = true; }},
    {"suspend", "Ctrl-\\", "Go to the shell, until fg",
     [](State& state) { state.requests.suspend = true; }},
    {"quit", "Ctrl-Q", "Quit", quit},
});

constexpr auto groups = std::to_array<ActionGroup>({{"General", general}});

}  // namespace

std::span<const ActionGroup> action_groups() {
    return groups;
}

}  // namespace hanji::editor
