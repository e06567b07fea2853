#include "client/editor/modes/keyboard.hpp"

#include "client/editor/context.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

void move(Context& context, KeyPress press, Point to) {
    const bool shifted = (press.modifiers & modifier::shift) != 0;
    to = context.tools.present().steer(press, to);
    if (!context.gesture && (shifted || context.selection.is_sticky()))
        return context.selection.extend_to(to);
    context.selection.clear();
    context.move_to(to);
    if (context.gesture) context.gesture->cursor_moved();
}

void press_enter(Context& context) {
    if (context.gesture) return context.gesture.commit();
    context.selection.clear();
    if (context.tools.is_text() || context.typing.has_words())
        return context.typing.start_next_line();
    context.tools.use(Trigger::key);
}

void press_escape(Context& context) {
    if (context.gesture) return context.gesture.cancel();
    if (!context.selection) context.tools.return_to_text();
    context.selection.clear();
    context.notices.clear();
}

void press_tab(Context& context) {
    Tool& tool = context.tools.present();
    if (!tool.option().empty()) return tool.next_option();
    if (!context.gesture)
        context.move_to(
            {(context.cursor.place().x / tab_stop + 1) * tab_stop, context.cursor.place().y});
}

void press_character(Context& context, char32_t character) {
    if (context.gesture && !context.gesture->is_floating_block() &&
        context.tools.present().uses_brush()) {
        context.pen.brush = Glyph::parse(to_utf8(character)).value_or(context.pen.brush);
        return;
    }
    if (context.gesture && character == ' ') return context.gesture.commit();
    context.gesture.commit();
    context.selection.clear();
    context.typing.type(character);
}

}  // namespace

void handle_key(Context& context, KeyPress press) {
    if (context.gesture && context.gesture->handle(press)) return;
    if (const auto destination = context.cursor.destination_of(press))
        return move(context, press, *destination);
    if (press.is_text()) return press_character(context, press.code);
    if (press.is(key::enter)) return press_enter(context);
    if (press.is(key::escape)) return press_escape(context);
    if (press.is(key::tab)) return press_tab(context);
    if (!press.is(key::backspace) && !press.is(key::del)) return;
    if (context.gesture) return context.gesture.cancel();
    if (context.selection) return context.selection.erase();
    if (press.is(key::del)) return context.typing.erase_at_cursor();
    context.typing.erase_before_cursor();
}

}  // namespace hanji::editor
