#pragma once

#include <optional>

#include "client/input/events.hpp"

namespace hanji::editor {

class Context;

/// Turns presses and drags on the canvas into gestures and selections.
class MouseDrag {
public:
    explicit MouseDrag(Context& context) : context_(context) {}

    /// `mouse.place` must be on the canvas's part of the screen.
    void press(const Mouse& mouse);
    // These take any place on the screen.
    void drag_to(Point place);
    void release_at(Point place);

    /// Whether a selection is being dragged out.
    bool is_selecting() const { return selecting_; }

private:
    void begin_selecting(bool right_button);

    Context& context_;
    bool selecting_ = false;
    /// If the button is let go without a drag, this box is selected or no longer is.
    std::optional<Rect> clicked_box_;
};

}  // namespace hanji::editor
