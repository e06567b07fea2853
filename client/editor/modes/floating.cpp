#include "client/editor/modes/floating.hpp"

#include "client/editor/context.hpp"

namespace hanji::editor {

std::string Floating::hint() const {
    return is_held() ? "Let go to drop  Esc cancels" : "Arrows move  Enter drops  Esc cancels";
}

bool Floating::handle(KeyPress press) {
    if (press.is(key::tab)) context().clipboard.toggle_opacity();
    return press.is(key::tab);
}

Point Floating::corner_within_canvas(Rect area) const {
    const Size limit = context().largest_canvas();
    return Rect::spanning({}, {limit.width - area.width(), limit.height - area.height()})
        .nearest(area.origin());
}

}  // namespace hanji::editor
