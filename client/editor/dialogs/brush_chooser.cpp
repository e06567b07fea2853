#include "client/editor/context.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/view/widgets.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

class BrushChooser : public Dialog {
public:
    bool handle(const InputEvent& event, Context& context) override {
        const auto* press = std::get_if<KeyPress>(&event);
        const auto* paste = std::get_if<Paste>(&event);
        const std::string text = paste != nullptr                       ? paste->text
                                 : press != nullptr && press->is_text() ? to_utf8(press->code)
                                                                        : "";
        if (const auto glyph = Glyph::parse(text)) context.pen.choose(*glyph);
        return false;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        draw_panel(surface, {}, "Type the brush's character", "Esc cancels");
    }
};

}  // namespace

void open_brush_chooser(Context& context) {
    context.dialog.open(std::make_unique<BrushChooser>());
}

}  // namespace hanji::editor
