#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/modes/shape_actions.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

class Resizing : public Dialog {
public:
    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        if (press != nullptr && direction_of(*press))
            return handle_shape_key(context, {press->code, modifier::shift});
        // A click in the menu opens this, and its release comes after.
        const auto* mouse = std::get_if<Mouse>(&event);
        if (mouse != nullptr && mouse->action != Mouse::Action::press) return true;
        context.notices.clear();
        return false;
    }
    bool update(Context& context) override {
        if (context.notices.shown() == nullptr) context.notices.tell("Arrows resize; Enter ends");
        return true;
    }
    void draw(Surface& /*surface*/, const Context& /*context*/) override {}
};

}  // namespace

void open_resizing(Context& context) {
    if (!context.shapes.has_boxes() && !select_shape_at_cursor(context)) return;
    if (context.shapes.boxes().size() != 1) return context.notices.warn("Select one box to resize");
    const Rect box = context.shapes.boxes().front();
    context.deselect();
    context.shapes.select({box});
    context.dialog.open(std::make_unique<Resizing>());
}

}  // namespace hanji::editor
