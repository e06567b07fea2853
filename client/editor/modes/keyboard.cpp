#include "client/editor/modes/keyboard.hpp"

#include "client/editor/context.hpp"
#include "client/editor/modes/shape_actions.hpp"
#include "common/canvas/text_layout.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

void move(Context& context, KeyPress press, Point to) {
    const bool shifted = (press.modifiers & modifier::shift) != 0;
    to = context.tools.present().steer(press, to);
    if (!context.gesture && (shifted || context.selection.is_sticky()))
        return context.selection.extend_to(to);
    if (!context.gesture) context.deselect();
    context.move_to(to);
    if (context.gesture) context.gesture->cursor_moved();
}

void press_enter(Context& context) {
    if (context.gesture) return context.gesture.commit();
    context.deselect();
    if (context.tools.is_text() || context.typing.has_words())
        return context.typing.start_next_line();
    context.tools.use(Trigger::key);
}

void press_escape(Context& context) {
    if (context.gesture) return context.gesture.cancel();
    if (!context.selection && !context.shapes.takes_keys()) context.tools.return_to_text();
    context.deselect();
    context.notices.clear();
}

void press_tab(Context& context, bool goes_back) {
    if (!context.gesture && context.labelling.go_to_next_cell(goes_back ? -1 : 1)) return;
    Tool& tool = context.tools.present();
    if (goes_back) return;
    if (!tool.option().empty()) return tool.next_option();
    const Point place = context.cursor.place();
    const Point stop{(place.x / tab_stop + 1) * tab_stop, place.y};
    if (!context.gesture && context.labelling.has_room_up_to(stop)) context.move_to(stop);
}

void press_character(Context& context, char32_t character) {
    if (context.gesture && !context.gesture->is_floating_block() &&
        context.tools.present().uses_brush()) {
        if (const auto glyph = Glyph::parse(to_utf8(character))) context.pen.choose(*glyph);
        return;
    }
    if (context.gesture && character == ' ') return context.gesture.commit();
    context.gesture.commit();
    context.deselect();
    context.typing.type(character);
}

}  // namespace

void handle_key(Context& context, KeyPress press) {
    if (context.gesture && context.gesture->handle(press)) return;
    if (handle_shape_key(context, press)) return;
    if (const auto destination = context.cursor.destination_of(press))
        return move(context, press, *destination);
    if (press.is_text()) return press_character(context, press.code);
    if (press.is(key::enter)) return press_enter(context);
    if (press.is(key::escape)) return press_escape(context);
    if (press.code == key::tab) return press_tab(context, press.modifiers != 0);
    if (!press.is(key::backspace) && !press.is(key::del)) return;
    if (context.gesture) return context.gesture.cancel();
    if (context.selection) return context.selection.erase();
    context.deselect();
    if (press.is(key::del)) return context.typing.erase_at_cursor();
    context.typing.erase_before_cursor();
}

}  // namespace hanji::editor
