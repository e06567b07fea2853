// Keys that have no action bound to them.

#include "client/editor/controls.hpp"
#include "client/editor/movement.hpp"
#include "client/editor/selection.hpp"
#include "client/editor/typing.hpp"
#include "client/view/widgets.hpp"
#include "common/drawing/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

void move(State& state, KeyPress press, Point to) {
    const bool shifted = (press.modifiers & modifier::shift) != 0;
    if (state.tool == Tool::half && (press.is(key::up) || press.is(key::down)) &&
        !state.selection) {
        const bool downward = press.is(key::down);
        // Within the cell first, and no further than the canvas.
        if (state.settings.lower_half != downward || to == state.cursor) to = state.cursor;
        state.settings.lower_half = to == state.cursor ? downward : !downward;
    }
    if (!state.gesture && (shifted || (state.selection && state.selection->sticky)))
        return extend_selection(state, to);
    state.selection.reset();
    state.move_to(to);
    if (state.gesture) state.gesture->cursor_moved(state);
}

void press_enter(State& state) {
    if (state.gesture) return commit_gesture(state);
    state.selection.reset();
    if (state.tool == Tool::text || !state.typing.word_starts.empty())
        return start_next_line(state);
    use_tool(state);
}

void press_escape(State& state) {
    if (state.gesture) return cancel_gesture(state);
    if (!state.selection) state.tool = Tool::text;
    state.selection.reset();
    state.notice = {};
}

void press_tab(State& state) {
    if (!tool_option(state).empty()) return change_tool_option(state);
    if (!state.gesture) state.move_to({(state.cursor.x / tab_stop + 1) * tab_stop, state.cursor.y});
}

void press_character(State& state, char32_t character) {
    if (state.gesture && !state.gesture->is_floating_block() && spec_of(state.tool).uses_brush) {
        state.settings.brush = Glyph::parse(to_utf8(character)).value_or(state.settings.brush);
        return;
    }
    if (state.gesture && character == ' ') return commit_gesture(state);
    commit_gesture(state);
    state.selection.reset();
    type_character(state, character);
}

}  // namespace

void handle_key(State& state, KeyPress press) {
    if (state.gesture && state.gesture->handle(press, state)) return;
    if (const auto destination = destination_of(press, state))
        return move(state, press, *destination);
    if (press.is_text()) return press_character(state, press.code);
    if (press.is(key::enter)) return press_enter(state);
    if (press.is(key::escape)) return press_escape(state);
    if (press.is(key::tab)) return press_tab(state);
    if (!press.is(key::backspace) && !press.is(key::del)) return;
    if (state.gesture) return cancel_gesture(state);
    if (state.selection) return erase_selection(state);
    if (press.is(key::del)) return erase_at_cursor(state);
    erase_before_cursor(state);
}

void use_strip_glyph(State& state, std::size_t index) {
    const char32_t glyph = glyph_sets()[state.settings.glyph_set][index];
    state.settings.brush = Glyph(glyph);
    if (spec_of(state.tool).uses_brush || state.gesture || state.selection) return;
    type_character(state, glyph);
}

}  // namespace hanji::editor
