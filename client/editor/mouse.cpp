#include "client/editor/controls.hpp"
#include "client/editor/panes.hpp"
#include "client/editor/selection.hpp"

namespace hanji::editor {
namespace {

void press_on_canvas(State& state, const Mouse& mouse) {
    const Point place = state.viewport.to_canvas(mouse.place);
    const bool other_button = mouse.button == Mouse::Button::right;
    if (state.gesture && !state.gesture->is_floating_block()) {
        if (state.gesture->is_worth_keeping()) commit_gesture(state);
        state.gesture.reset();
    }
    const bool grabs_selection = state.selection && state.selection->area.contains(place);
    state.move_to(place);
    if (grabs_selection) {
        begin_move(state);
    } else if (state.gesture) {
        // A floating block has come to the mouse.
    } else if (state.tool == Tool::text) {
        state.selection.reset();
        state.mouse_selects = true;
    } else if (state.canvas().bounds().contains(place)) {
        // A terminal reports no place within a cell, so the button chooses the half.
        if (state.tool == Tool::half) state.settings.lower_half = other_button;
        use_tool(state, other_button);
    }
    if (state.gesture) state.gesture->held = true;
}

void drag_to(State& state, Point place) {
    if (state.gesture && state.gesture->held) {
        state.move_to(place);
        state.gesture->cursor_moved(state);
    } else if (state.mouse_selects && place != state.cursor) {
        extend_selection(state, place);
    }
}

void press(State& state, const Mouse& mouse) {
    if (state.viewport.area().contains(mouse.place)) return press_on_canvas(state, mouse);
    for (const Button& button : buttons_of(state)) {
        if (button.on_click && button.area().contains(mouse.place)) {
            return button.on_click(state, mouse.button == Mouse::Button::right);
        }
    }
}

}  // namespace

void handle_mouse(State& state, const Mouse& mouse) {
    switch (mouse.action) {
        case Mouse::Action::press: return press(state, mouse);
        case Mouse::Action::drag: return drag_to(state, state.viewport.to_canvas(mouse.place));
        case Mouse::Action::release:
            // Over the bars, taking the place again would scroll once more.
            if (state.viewport.area().contains(mouse.place))
                drag_to(state, state.viewport.to_canvas(mouse.place));
            state.mouse_selects = false;
            if (state.gesture && state.gesture->held) commit_gesture(state);
            return;
        case Mouse::Action::wheel:
            if (side_pane_area(state).contains(mouse.place)) {
                state.chat_scrolled = std::max(0, state.chat_scrolled - mouse.direction.y);
            } else {
                state.viewport.scroll({6 * mouse.direction.x, 3 * mouse.direction.y});
            }
            return;
    }
}

}  // namespace hanji::editor
