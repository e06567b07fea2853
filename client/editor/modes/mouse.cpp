#include "client/editor/modes/mouse.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/shape_drags.hpp"

namespace hanji::editor {

void MouseDrag::press(const Mouse& mouse) {
    const Point place = context_.cursor.viewport().to_canvas(mouse.place);
    const bool right_button = mouse.button == Mouse::Button::right;
    if (context_.gesture && !context_.gesture->is_floating_block()) {
        context_.gesture.commit_if_worth_keeping();
        context_.gesture.discard();
    }
    const bool grabs_selection = context_.selection.contains(place) && !right_button;
    context_.move_to(place);
    if (grabs_selection) {
        context_.clipboard.begin_move();
    } else if (context_.gesture) {
        // Nothing to begin: a gesture, such as a floating block, has just moved to the pointer.
    } else if (context_.tools.is_text()) {
        if (right_button || !grab_shape(context_)) begin_selecting(right_button);
    } else if (context_.cursor.place() == place) {
        context_.tools.use(right_button ? Trigger::right_button : Trigger::left_button);
    }
    if (context_.gesture) context_.gesture->hold();
}

void MouseDrag::begin_selecting(bool right_button) {
    selecting_ = true;
    clicked_box_ =
        context_.has_shapes() ? context_.boxes().at(context_.cursor.place()) : std::nullopt;
    if (!right_button || !clicked_box_) context_.deselect();
    // A plain click in the open space of a frame only places the cursor.
    if (!right_button) clicked_box_.reset();
}

void MouseDrag::drag_to(Point place) {
    const Point cell = context_.cursor.viewport().to_canvas(place);
    if (context_.gesture && context_.gesture->is_held()) {
        context_.move_to(cell);
        context_.gesture->cursor_moved();
    } else if (selecting_ && cell != context_.cursor.place()) {
        if (std::exchange(clicked_box_, std::nullopt)) context_.deselect();
        context_.selection.extend_to(cell);
    }
}

void MouseDrag::release_at(Point place) {
    // Over the bars, the last drag has already scrolled, and must not scroll again.
    if (context_.cursor.viewport().area().contains(place)) drag_to(place);
    if (const auto box = std::exchange(clicked_box_, std::nullopt)) context_.shapes.toggle(*box);
    if (std::exchange(selecting_, false) && context_.selection) context_.shapes.grab_rectangle();
    if (context_.gesture && context_.gesture->is_held()) context_.gesture.commit();
}

}  // namespace hanji::editor
