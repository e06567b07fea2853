#include "client/editor/modes/controls.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/panes/panes.hpp"

namespace hanji::editor {
namespace {

void press_on_canvas(Context& context, const Mouse& mouse) {
    const Point place = context.cursor.viewport().to_canvas(mouse.place);
    const bool other_button = mouse.button == Mouse::Button::right;
    if (context.gesture && !context.gesture->is_floating_block()) {
        context.gesture.commit_if_worth_keeping();
        context.gesture.discard();
    }
    const bool grabs_selection = context.selection.contains(place);
    context.move_to(place);
    if (grabs_selection) {
        context.clipboard.begin_move();
    } else if (context.gesture) {
        // A floating block has come to the mouse.
    } else if (context.tools.is_text()) {
        context.selection.clear();
        context.mouse_selects = true;
    } else if (context.canvas().bounds().contains(place)) {
        context.tools.use(other_button ? Trigger::right_button : Trigger::left_button);
    }
    if (context.gesture) context.gesture->hold();
}

void drag_to(Context& context, Point place) {
    if (context.gesture && context.gesture->is_held()) {
        context.move_to(place);
        context.gesture->cursor_moved();
    } else if (context.mouse_selects && place != context.cursor.place()) {
        context.selection.extend_to(place);
    }
}

void press(Context& context, const Mouse& mouse) {
    if (context.cursor.viewport().area().contains(mouse.place))
        return press_on_canvas(context, mouse);
    for (const Button& button : buttons_of(context)) {
        if (button.on_click && button.area().contains(mouse.place)) {
            return button.on_click(context, mouse.button == Mouse::Button::right);
        }
    }
}

}  // namespace

void handle_mouse(Context& context, const Mouse& mouse) {
    switch (mouse.action) {
        case Mouse::Action::press: return press(context, mouse);
        case Mouse::Action::drag:
            return drag_to(context, context.cursor.viewport().to_canvas(mouse.place));
        case Mouse::Action::release:
            // Over the bars, taking the place again would scroll once more.
            if (context.cursor.viewport().area().contains(mouse.place))
                drag_to(context, context.cursor.viewport().to_canvas(mouse.place));
            context.mouse_selects = false;
            if (context.gesture && context.gesture->is_held()) context.gesture.commit();
            return;
        case Mouse::Action::wheel:
            if (side_pane_area(context).contains(mouse.place)) {
                context.chat_scrolled = std::max(0, context.chat_scrolled - mouse.direction.y);
            } else {
                context.cursor.viewport().scroll({6 * mouse.direction.x, 3 * mouse.direction.y});
            }
            return;
    }
}

}  // namespace hanji::editor
