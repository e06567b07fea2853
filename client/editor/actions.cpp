// The table of everything that a key can do.

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/editor.hpp"
#include "client/editor/modes/brush_actions.hpp"
#include "client/editor/modes/shape_actions.hpp"

namespace hanji::editor {
namespace {

using Handler = std::function<void(Editor&)>;

Handler in_context(void (*work)(Context&)) {
    return [work](Editor& editor) { work(editor.context()); };
}

/// Wraps an action so that it first ends any gesture under way.
Handler after_gesture(Handler run) {
    return [run = std::move(run)](Editor& editor) {
        editor.context().gesture.finish();
        run(editor);
    };
}

Handler on_shapes(void (*work)(Context&)) {
    return after_gesture(in_context(work));
}

Handler box_towards(diagram::Way way) {
    return after_gesture([=](Editor& editor) { add_box(editor.context(), way); });
}

void toggle_shape(Context& context) {
    if (context.shapes.takes_keys()) return context.deselect();
    select_shape_at_cursor(context);
}

Handler switch_step(Verb direction, UndoScope scope) {
    return [=](Editor& editor) {
        Context& context = editor.context();
        if (context.gesture) return context.gesture.cancel();
        context.selection.clear();
        std::vector<Point> word_starts = context.typing.take_word_starts();
        if (!context.send(make_command(direction).with(scope))) return;
        if (direction == Verb::undo && scope == UndoScope::mine)
            context.typing.return_to_word_start(std::move(word_starts));
    };
}

Handler at_cursor(Verb change) {
    return after_gesture([=](Editor& editor) {
        editor.context().send(make_command(change, {editor.context().cursor.place()}));
    });
}

Handler change_line(Verb change, Line which) {
    return after_gesture([=](Editor& editor) {
        const Point cursor = editor.context().cursor.place();
        editor.context().send(
            make_command(change).with(which).with(which == Line::row ? cursor.y : cursor.x));
    });
}

Handler flip(Axis axis) {
    return after_gesture([=](Editor& editor) { editor.context().selection.flip(axis); });
}

Handler on_clipboard(void (Clipboard::*work)()) {
    return after_gesture([=](Editor& editor) { (editor.context().clipboard.*work)(); });
}

Handler strip_glyph(std::size_t index) {
    return [=](Editor& editor) { editor.palette_bar().use_glyph(index); };
}

Handler change_glyph_set(int step) {
    return [=](Editor& editor) { editor.palette_bar().change_glyph_set(step); };
}

Handler toggle_view(Shading shading) {
    return [=](Editor& editor) { editor.canvas_pane().toggle(shading); };
}

void swap_colours(Editor& editor) {
    Style& style = editor.context().pen.style;
    std::swap(style.foreground, style.background);
}

void select_all(Editor& editor) {
    editor.context().deselect();
    editor.context().selection.select(editor.context().canvas().bounds());
}

Handler step_layer(int upwards) {
    return [=](Editor& editor) { editor.context().studio.step_layer(upwards); };
}

Handler step_frame(int onwards) {
    return [=](Editor& editor) { editor.context().studio.step_frame(onwards); };
}

void copy_frame(Context& context) {
    context.send(frame_command(FrameAction::copy));
}

void show_properties(Editor& editor) {
    open_properties(editor.context(), editor.workspace().font_names());
}

void show_menu(Editor& editor) {
    open_action_list(editor.context(), [&editor](const Action& action) { editor.run(action); });
}

void show_last_warning(Context& context) {
    const std::string& warning = context.notices.last_warning();
    if (warning.empty()) return context.notices.tell("There has been no warning");
    open_message(context, "The last warning", {warning});
}

void switch_ambiguous_width(Context& context) {
    context.requests.switches_ambiguous_width = true;
    context.notices.tell(
        fmt::format("{} switches back. To start with ASCII lines, set HANJI_AMBIGUOUS_WIDTH=2",
                    context.key_of("wide-glyphs")));
}

void invite_somebody(Editor& editor) {
    const Options& options = editor.context().options();
    if (options.can_be_joined) return editor.workspace().ask(order::Invite{}, main_plane);
    open_message(editor.context(), "Nobody can join yet",
                 {"To invite somebody, quit and start Hanji again with these options:",
                  "--share --ssh --web"});
}

void show_player(Editor& editor) {
    open_player(editor.context(), editor.workspace());
}

void ask_cell_history(Editor& editor) {
    editor.workspace().ask(directive::History{editor.context().cursor.place(), /*for_people=*/true},
                           editor.context().studio.plane());
}

// clang-format off
std::vector<Action> general() {
    return {
        {"menu", "Ctrl-U", "Menu: search all actions, or click one", show_menu},
        {"help", "Ctrl-G Ctrl-/", "Help: all keys and commands", in_context(open_help)},
        {"prompt", "Ctrl-P Ctrl-]", "Type a script command, or an action's name",
         [](Editor& editor) { editor.prompt().open(); }},
        {"undo-mine", "Ctrl-Z", "Undo your last step", switch_step(Verb::undo, UndoScope::mine)},
        {"redo-mine", "Ctrl-Y Ctrl-Shift-Z", "Redo your step", switch_step(Verb::redo, UndoScope::mine)},
        {"undo-room", "Alt-Z", "Undo the room's last step, whoever made it",
         switch_step(Verb::undo, UndoScope::room)},
        {"redo-room", "Alt-Y", "Redo the room's step", switch_step(Verb::redo, UndoScope::room)},
        {"save", "Ctrl-S", "Save the file; a room saves by itself",
         [](Editor& editor) { editor.saving().save(); }},
        {"open", "Alt-Shift-O", "Open a recent room, or another room or file",
         after_gesture([](Editor& editor) { editor.file_dialogs().open_file(); })},
        {"import", "Alt-Shift-I", "Import a picture, or a graph in Mermaid or DOT",
         after_gesture([](Editor& editor) { editor.file_dialogs().import_picture(); })},
        {"export", "Alt-Shift-E", "Export, or save as: text, SVG, PNG, GIF, Mermaid",
         after_gesture([](Editor& editor) { editor.file_dialogs().export_picture(); })},
        {"last-warning", "Alt-!", "Read the last warning again", in_context(show_last_warning)},
        {"wide-glyphs", "Alt-~", "Mend the screen, if lines take two columns here",
         in_context(switch_ambiguous_width)},
        {"repaint", "Ctrl-L", "Draw the screen again",
         [](Editor& editor) { editor.context().requests.repaint = true; }},
        {"suspend", "Ctrl-\\", "Go to the shell, until fg",
         [](Editor& editor) { editor.context().requests.suspend = true; }},
        {"quit", "Ctrl-Q Alt-Q", "Quit", [](Editor& editor) { editor.saving().quit(); }},
    };
}

std::vector<Action> pen() {
    return {
        {"colours", "Alt-C", "Choose colours: 16, 256 or RGB", in_context(open_colour_picker)},
        {"swap-colours", "Alt-X", "Swap the two colours", swap_colours},
        {"brush", "Ctrl-B", "Make the next character the brush", in_context(open_brush_chooser)},
        {"next-glyphs", "Alt-G F12", "Next set of glyphs", change_glyph_set(1)},
        {"previous-glyphs", "Alt-Shift-G F11", "Previous set of glyphs", change_glyph_set(-1)},
        {"glyph-1", "F1 Alt-1", "Glyph 1 of the strip", strip_glyph(0)},
        {"glyph-2", "F2 Alt-2", "Glyph 2 of the strip", strip_glyph(1)},
        {"glyph-3", "F3 Alt-3", "Glyph 3 of the strip", strip_glyph(2)},
        {"glyph-4", "F4 Alt-4", "Glyph 4 of the strip", strip_glyph(3)},
        {"glyph-5", "F5 Alt-5", "Glyph 5 of the strip", strip_glyph(4)},
        {"glyph-6", "F6 Alt-6", "Glyph 6 of the strip", strip_glyph(5)},
        {"glyph-7", "F7 Alt-7", "Glyph 7 of the strip", strip_glyph(6)},
        {"glyph-8", "F8 Alt-8", "Glyph 8 of the strip", strip_glyph(7)},
        {"glyph-9", "F9 Alt-9", "Glyph 9 of the strip", strip_glyph(8)},
        {"glyph-10", "F10 Alt-0", "Glyph 10 of the strip", strip_glyph(9)},
    };
}

std::vector<Action> brushes() {
    return {
        {"larger-brush", "Alt-)", "A larger brush", in_context(grow_brush)},
        {"smaller-brush", "Alt-(", "A smaller brush", in_context(shrink_brush)},
        {"next-mirror", "Alt-Shift-M", "Mirror drawing: across, down, both or off",
         after_gesture(in_context(next_mirror))},
        {"next-paint", "Alt-Shift-P", "Paint foregrounds, backgrounds or both",
         in_context(next_paints)},
        {"stamp-selection", "Alt-Shift-V", "Make the selection the pencil's stamp",
         after_gesture(in_context(stamp_selection))},
        {"replace-colour", "Alt-Shift-N", "Replace the cursor's colour with the pen's",
         after_gesture(in_context(replace_colour_at_cursor))},
        {"lettering", "Alt-Shift-X", "Large letters, in a FIGlet font",
         after_gesture([](Editor& editor) { editor.lettering().open(); })},
    };
}

std::vector<Action> studio() {
    return {
        {"layers-pane", "Alt-Shift-Y", "Open or close the list of layers",
         after_gesture([](Editor& editor) { editor.toggle(editor.layers_pane()); })},
        {"layer-above", "Alt->", "Draw on the layer above", step_layer(1)},
        {"layer-below", "Alt-<", "Draw on the layer below", step_layer(-1)},
        {"trace-picture", "Alt-Shift-Q", "Put an image beneath the layers, to trace it",
         after_gesture([](Editor& editor) { editor.file_dialogs().trace_picture(); })},
        {"timeline", "Alt-Shift-K", "Open or close the frames of an animation",
         after_gesture([](Editor& editor) { editor.toggle(editor.timeline()); })},
        {"next-frame", "Alt-.", "Go to the next frame", step_frame(1)},
        {"previous-frame", "Alt-,", "Go to the frame before", step_frame(-1)},
        {"copy-frame", "Alt-:", "Copy the frame, and go to the copy",
         after_gesture(in_context(copy_frame))},
        {"play-frames", "Alt-'", "Play the frames, until a key is pressed",
         after_gesture([](Editor& editor) { editor.context().studio.toggle_playing(); })},
        {"onion-skin", "Alt-;", "Onion skin: show the frame before faintly",
         [](Editor& editor) { editor.context().studio.toggle_onion_skin(); }},
        {"credits", "Alt-Shift-D", "Credits, comments, font and palette",
         after_gesture(show_properties)},
    };
}

std::vector<Action> selection() {
    return {
        {"select", "Ctrl-K Ctrl-Space", "Select with the arrows, without Shift",
         after_gesture([](Editor& editor) { editor.context().selection.toggle_sticky(); })},
        {"select-all", "Ctrl-A", "Select the whole canvas", after_gesture(select_all)},
        {"copy-selection", "Ctrl-C", "Copy, also to the system clipboard",
         on_clipboard(&Clipboard::copy)},
        {"cut-selection", "Ctrl-X", "Cut", on_clipboard(&Clipboard::cut)},
        {"paste-clipboard", "Ctrl-V", "Paste; Tab makes it transparent",
         on_clipboard(&Clipboard::begin_paste)},
        {"move-selection", "Alt-M", "Move the selection, or the box at the cursor",
         on_clipboard(&Clipboard::begin_move)},
        {"flip-across", "Alt-|", "Flip left and right", flip(Axis::across)},
        {"flip-down", "Alt-_", "Flip top and bottom", flip(Axis::down)},
    };
}

std::vector<Action> shapes() {
    using diagram::Way;
    return {
        {"box-right", "Ctrl-N Alt-Shift-Right", "Add a connected box to the right",
         box_towards(Way::right)},
        {"box-below", "Alt-Shift-Down", "Add a connected box below", box_towards(Way::down)},
        {"box-left", "Alt-Shift-Left", "Add a connected box to the left", box_towards(Way::left)},
        {"box-above", "Alt-Shift-Up", "Add a connected box above", box_towards(Way::up)},
        {"select-shape", "Alt-K", "Select the box or connector at the cursor",
         on_shapes(toggle_shape)},
        {"label-shape", "Alt-Shift-L", "Label or rename the box or connector", on_shapes(label_shape)},
        {"resize-shape", "Alt-#", "Resize the box with the arrows, without Shift",
         on_shapes(open_resizing)},
        {"duplicate-shapes", "Ctrl-D", "Duplicate the selected boxes", on_shapes(duplicate_shapes)},
        {"restyle-shapes", "Alt-Shift-S", "Change a box's walls, or dash a connector",
         on_shapes(restyle_shapes)},
        {"arrange-shapes", "Alt-Shift-A", "Align boxes, or space them evenly",
         on_shapes(arrange_shapes)},
        {"frame-shapes", "Alt-Shift-F", "Put a frame around boxes", on_shapes(frame_shapes)},
        {"tidy-shapes", "Alt-Shift-T", "Tidy: lay the diagram out again", on_shapes(tidy_shapes)},
    };
}

std::vector<Action> getting_around() {
    return {
        {"find-words", "Ctrl-F Alt-\\", "Find words", after_gesture(in_context(open_find))},
        {"go-to", "Alt-/", "Go to a cell or a row", after_gesture(in_context(open_go_to))},
        {"overview", "Ctrl-W Alt-Shift-W", "Overview: see the whole canvas at once",
         after_gesture(in_context(open_overview))},
    };
}

std::vector<Action> canvas() {
    return {
        {"insert-mode", "Insert Ctrl-O", "Switch between overwriting and inserting",
         [](Editor& editor) { editor.context().typing.toggle_inserting(); }},
        {"inc-cell", "Alt-+ Alt-=", "Change the cell to the next ASCII character", at_cursor(Verb::inc)},
        {"dec-cell", "Alt--", "Change the cell to the one before in ASCII", at_cursor(Verb::dec)},
        {"upper-cell", "Alt-U", "Make the letter a capital", at_cursor(Verb::upper)},
        {"lower-cell", "Alt-Shift-U", "Make the letter small", at_cursor(Verb::lower)},
        {"insert-row", "Alt-Down Alt-}", "Insert a row", change_line(Verb::insert, Line::row)},
        {"delete-row", "Alt-Up Alt-{", "Delete the row", change_line(Verb::remove, Line::row)},
        {"insert-col", "Alt-Right Alt-]", "Insert a column", change_line(Verb::insert, Line::column)},
        {"delete-col", "Alt-Left Alt-[", "Delete the column", change_line(Verb::remove, Line::column)},
        {"resize-canvas", "Ctrl-R", "Change the canvas's size",
         after_gesture([](Editor& editor) { editor.prompt().open_to_resize(); })},
        {"pixel-view", "Alt-V", "Show letters as coloured pixels", toggle_view(Shading::pixels)},
    };
}

std::vector<Action> together() {
    return {
        {"chat", "Ctrl-T", "Chat: say something",
         [](Editor& editor) { editor.side_pane().start_message(); }},
        {"share-room", "Alt-@", "Share: invite somebody", invite_somebody},
        {"people", "Alt-W", "Show or hide who is here, and the chat",
         [](Editor& editor) { editor.side_pane().toggle(); }},
        {"jump", "Alt-J", "Jump to the next person",
         after_gesture([](Editor& editor) { editor.follow().jump_to_next(); })},
        {"follow", "Alt-Shift-J", "Follow a person, until you move",
         after_gesture([](Editor& editor) { editor.follow().toggle(); })},
    };
}

std::vector<Action> past() {
    return {
        {"player", "Ctrl-E Alt-Shift-Z", "History: go back in time, and restore",
         after_gesture(show_player)},
        {"cell-history", "Alt-?", "Who changed this cell, and when", ask_cell_history},
        {"blame-view", "Alt-Shift-B", "Blame: tint cells by who changed them last",
         toggle_view(Shading::blame)},
        {"heat-view", "Alt-Shift-H", "Tint cells by how often they changed",
         toggle_view(Shading::heat)},
    };
}
// clang-format on

std::vector<Action> tool_actions(std::size_t first, std::size_t end) {
    std::vector<Action> actions;
    for (std::size_t index = first; index < end; ++index) {
        const ToolSpec& spec = tool_table()[index];
        const auto choose = [index](Editor& editor) {
            editor.context().tools.choose_by_key(index);
        };
        actions.push_back({spec.action, spec.keys, spec.summary, choose});
    }
    return actions;
}

}  // namespace

std::span<const ActionGroup> action_groups() {
    static const std::vector<ActionGroup> groups = {
        {"General", general()},
        {"Diagram tools", tool_actions(0, diagram_tool_count)},
        {"Boxes and connectors", shapes()},
        {"Painting tools", tool_actions(diagram_tool_count, tool_table().size())},
        {"Brushes", brushes()},
        {"Layers and frames", studio()},
        {"Selection", selection()},
        {"Getting around", getting_around()},
        {"Cells and canvas", canvas()},
        {"Together", together()},
        {"History", past()},
        {"Colours and glyphs", pen()}};
    return groups;
}

}  // namespace hanji::editor
