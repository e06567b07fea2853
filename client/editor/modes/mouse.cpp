#include "client/editor/modes/mouse.hpp"

#include "client/editor/context.hpp"

namespace hanji::editor {

void MouseDrag::press(const Mouse& mouse) {
    const Point place = context_.cursor.viewport().to_canvas(mouse.place);
    const bool right_button = mouse.button == Mouse::Button::right;
    if (context_.gesture && !context_.gesture->is_floating_block()) {
        context_.gesture.commit_if_worth_keeping();
        context_.gesture.discard();
    }
    const bool grabs_selection = context_.selection.contains(place);
    context_.move_to(place);
    if (grabs_selection) {
        context_.clipboard.begin_move();
    } else if (context_.gesture) {
        // Nothing to begin: a gesture, such as a floating block, has just moved to the pointer.
    } else if (context_.tools.is_text()) {
        context_.selection.clear();
        selecting_ = true;
    } else if (context_.canvas().bounds().contains(place)) {
        context_.tools.use(right_button ? Trigger::right_button : Trigger::left_button);
    }
    if (context_.gesture) context_.gesture->hold();
}

void MouseDrag::drag_to(Point place) {
    const Point cell = context_.cursor.viewport().to_canvas(place);
    if (context_.gesture && context_.gesture->is_held()) {
        context_.move_to(cell);
        context_.gesture->cursor_moved();
    } else if (selecting_ && cell != context_.cursor.place()) {
        context_.selection.extend_to(cell);
    }
}

void MouseDrag::release_at(Point place) {
    // Over the bars, the last drag has already scrolled, and must not scroll again.
    if (context_.cursor.viewport().area().contains(place)) drag_to(place);
    selecting_ = false;
    if (context_.gesture && context_.gesture->is_held()) context_.gesture.commit();
}

}  // namespace hanji::editor
