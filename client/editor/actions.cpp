// The table of everything that a key can do.

#include <array>

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/dialogs/saving.hpp"
#include "client/editor/modes/controls.hpp"
#include "client/editor/modes/follow.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/modes/typing.hpp"

namespace hanji::editor {
namespace {

template <Verb Direction, UndoScope Scope>
void switch_step(Context& context) {
    if (context.gesture) return context.gesture.cancel();
    context.selection.clear();
    std::vector<Point> word_starts = context.typing.take_word_starts();
    if (!context.send(make_command(Direction).with(Scope))) return;
    if (Direction == Verb::undo && Scope == UndoScope::mine)
        context.typing.return_to_word_start(std::move(word_starts));
}

/// An action that leaves a gesture unfinished would surprise, so it ends the gesture first.
template <void (*Run)(Context&)>
void afresh(Context& context) {
    context.gesture.finish();
    Run(context);
}

void toggle_selecting(Context& context) {
    context.selection.toggle_sticky();
}

void select_all(Context& context) {
    context.selection.select(context.canvas().bounds());
}

void copy_selection(Context& context) {
    context.clipboard.copy();
}

void cut_selection(Context& context) {
    context.clipboard.cut();
}

void begin_paste(Context& context) {
    context.clipboard.begin_paste();
}

void begin_move(Context& context) {
    context.clipboard.begin_move();
}

void open_prompt(Context& context) {
    context.prompt.open();
}

void open_resize_prompt(Context& context) {
    context.prompt.open_to_resize();
}

void save(Context& context) {
    context.saving.save();
}

void quit(Context& context) {
    context.saving.quit();
}

template <Verb Change>
void at_cursor(Context& context) {
    context.send(make_command(Change, {context.cursor.place()}));
}

template <Verb Change, Line Which>
void change_line(Context& context) {
    context.send(make_command(Change).with(Which).with(
        Which == Line::row ? context.cursor.place().y : context.cursor.place().x));
}

template <Axis Way>
void flip(Context& context) {
    context.selection.flip(Way);
}

template <std::size_t Index>
void strip_glyph(Context& context) {
    use_strip_glyph(context, Index);
}

template <int Step>
void change_glyph_set(Context& context) {
    context.glyph_set = (context.glyph_set + glyph_sets().size() + Step) % glyph_sets().size();
}

template <Shading View>
void toggle_view(Context& context) {
    context.shading = context.shading == View ? Shading::plain : View;
    if (context.shading == Shading::pixels && !context.canvas().is_letter_canvas()) {
        context.notices.tell("The pixel view is meant for a canvas made by I");
    }
}

// clang-format off
std::vector<Action> general() { return {
    {"help", "Ctrl-G", "Show this help", open_help},
    {"prompt", "Ctrl-P", "Type a script command, or an action's name", open_prompt},
    {"undo-mine", "Ctrl-Z", "Undo your last step", switch_step<Verb::undo, UndoScope::mine>},
    {"redo-mine", "Ctrl-Y", "Redo your step", switch_step<Verb::redo, UndoScope::mine>},
    {"undo-room", "Alt-Z", "Undo the room's last step, whoever made it",
     switch_step<Verb::undo, UndoScope::room>},
    {"redo-room", "Alt-Y", "Redo the room's step", switch_step<Verb::redo, UndoScope::room>},
    {"save", "Ctrl-S", "Save a picture; a room saves every edit by itself", save},
    {"repaint", "Ctrl-L", "Draw the screen again",
     [](Context& context) { context.requests.repaint = true; }},
    {"suspend", "Ctrl-\\", "Go to the shell, until fg",
     [](Context& context) { context.requests.suspend = true; }},
    {"quit", "Ctrl-Q", "Quit", quit},
}; }

std::vector<Action> pen() { return {
    {"colours", "Alt-C", "Choose colours: 16, 256 or RGB", open_colour_picker},
    {"swap-colours", "Alt-X", "Swap the two colours",
     [](Context& context) { std::swap(context.pen.style.foreground, context.pen.style.background); }},
    {"brush", "Ctrl-B", "Make the next character the brush", open_brush_chooser},
    {"next-glyphs", "Alt-G F12", "Next set of glyphs", change_glyph_set<1>},
    {"previous-glyphs", "Alt-Shift-G F11", "Previous set of glyphs", change_glyph_set<-1>},
    {"glyph-1", "F1 Alt-1", "First glyph of the strip", strip_glyph<0>},
    {"glyph-2", "F2 Alt-2", "Second", strip_glyph<1>},
    {"glyph-3", "F3 Alt-3", "Third", strip_glyph<2>},
    {"glyph-4", "F4 Alt-4", "Fourth", strip_glyph<3>},
    {"glyph-5", "F5 Alt-5", "Fifth", strip_glyph<4>},
    {"glyph-6", "F6 Alt-6", "Sixth", strip_glyph<5>},
    {"glyph-7", "F7 Alt-7", "Seventh", strip_glyph<6>},
    {"glyph-8", "F8 Alt-8", "Eighth", strip_glyph<7>},
    {"glyph-9", "F9 Alt-9", "Ninth", strip_glyph<8>},
    {"glyph-10", "F10 Alt-0", "Tenth", strip_glyph<9>},
}; }

std::vector<Action> selection() { return {
    {"select", "Ctrl-K Ctrl-Space", "Select with the arrows alone", afresh<toggle_selecting>},
    {"select-all", "Ctrl-A", "Select the whole canvas", afresh<select_all>},
    {"copy-selection", "Ctrl-C", "Copy, to the system clipboard too", afresh<copy_selection>},
    {"cut-selection", "Ctrl-X", "Cut", afresh<cut_selection>},
    {"paste-clipboard", "Ctrl-V", "Paste; Tab makes it transparent", afresh<begin_paste>},
    {"move-selection", "Alt-M", "Move; or drag the selection", afresh<begin_move>},
    {"flip-across", "Alt-|", "Flip left and right", afresh<flip<Axis::across>>},
    {"flip-down", "Alt-_", "Flip top and bottom", afresh<flip<Axis::down>>},
}; }

std::vector<Action> canvas() { return {
    {"insert-mode", "Insert Ctrl-O", "Switch between overwriting and inserting", 
     [](Context& context) { context.typing.toggle_inserting(); }},
    {"inc-cell", "Alt-+ Alt-=", "Next ASCII character", afresh<at_cursor<Verb::inc>>},
    {"dec-cell", "Alt--", "Previous ASCII character", afresh<at_cursor<Verb::dec>>},
    {"upper-cell", "Alt-U", "Capital letter", afresh<at_cursor<Verb::upper>>},
    {"lower-cell", "Alt-Shift-U", "Small letter", afresh<at_cursor<Verb::lower>>},
    {"insert-row", "Alt-Down", "Insert a row", afresh<change_line<Verb::insert, Line::row>>},
    {"delete-row", "Alt-Up", "Delete the row", afresh<change_line<Verb::remove, Line::row>>},
    {"insert-col", "Alt-Right", "Insert a column",
     afresh<change_line<Verb::insert, Line::column>>},
    {"delete-col", "Alt-Left", "Delete the column",
     afresh<change_line<Verb::remove, Line::column>>},
    {"resize-canvas", "Ctrl-R", "Change the canvas's size", afresh<open_resize_prompt>},
    {"pixel-view", "Alt-V", "Show letters as coloured pixels", toggle_view<Shading::pixels>},
}; }

std::vector<Action> together() { return {
    {"chat", "Ctrl-T", "Say something", open_chat},
    {"people", "Alt-W", "Show or hide who is here, and the chat",
     [](Context& context) { context.side_pane_open = !context.side_pane_open; }},
    {"jump", "Alt-J", "Jump to the next person", afresh<jump_to_next_person>},
    {"follow", "Alt-Shift-J", "Follow that person, until you move", afresh<follow_person>},
}; }
std::vector<Action> past() { return {
    {"player", "Ctrl-E", "Go back through the history, and restore from it", afresh<open_player>},
    {"cell-history", "Alt-?", "Who changed this cell, and when", ask_cell_history},
    {"blame-view", "Alt-Shift-B", "Tint cells by who changed them last",
     toggle_view<Shading::blame>},
    {"heat-view", "Alt-Shift-H", "Tint cells by how often they changed",
     toggle_view<Shading::heat>},
}; }
// clang-format on

std::vector<Action> tool_actions() {
    std::vector<Action> actions;
    for (const ToolSpec& spec : tool_table()) {
        const auto choose = [index = actions.size()](Context& context) {
            context.tools.choose_by_key(index);
        };
        actions.push_back({spec.action, spec.keys, spec.summary, choose});
    }
    return actions;
}

}  // namespace

std::span<const ActionGroup> action_groups() {
    static const std::vector<ActionGroup> groups = {
        {"General", general()},         {"Tools", tool_actions()}, {"Selection", selection()},
        {"Cells and canvas", canvas()}, {"Together", together()},  {"History", past()},
        {"Colours and glyphs", pen()}};
    return groups;
}

}  // namespace hanji::editor
