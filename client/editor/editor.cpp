#include "client/editor/editor.hpp"

#include "client/editor/modes/controls.hpp"
#include "client/editor/modes/follow.hpp"
#include "client/editor/modes/selection.hpp"
#include "client/editor/panes/panes.hpp"
#include "client/editor/room_events.hpp"
#include "client/view/theme.hpp"
#include "common/base/overloaded.hpp"

namespace hanji::editor {

void Editor::update(Time now, Size screen) {
    const bool is_first = context_.screen == Size{};
    context_.now = now;
    context_.notices.set_time(now);
    context_.screen = screen;
    context_.room = context_.handle.view();
    if (is_first) context_.saving.show_remarks();
    take_in_room_events(context_);
    lay_out();
}

void Editor::lay_out() {
    const Rect area =
        Rect::of({context_.screen.width - side_pane_area(context_).width(),
                  context_.screen.height - bar_rows - (context_.shows_stats() ? 1 : 0)});
    const Rect canvas = context_.canvas().bounds();
    context_.cursor.lay_out(area);
    if ((context_.selection.area() & canvas).empty()) context_.selection.clear();
    keep_following(context_);
    context_.handle.move_cursor(context_.cursor.place());
    follow_stats(context_);
    if (context_.dialog) context_.dialog->update(context_);
}

void Editor::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    const Action* action = press != nullptr ? context_.options.keymap.action_of(*press) : nullptr;
    if (context_.dialog && action != find_action("quit")) {
        context_.dialog.handle(event, context_);
    } else if (action != nullptr) {
        context_.dialog.close();
        action->run(context_);
    } else {
        std::visit(Overloaded{[&](KeyPress key) { handle_key(context_, key); },
                              [&](const Mouse& mouse) { handle_mouse(context_, mouse); },
                              [&](const Paste& paste) {
                                  context_.gesture.commit();
                                  context_.clipboard.paste_text(paste);
                              }},
                   event);
    }
    lay_out();
}

Surface Editor::render() {
    Surface surface(context_.screen);
    draw_canvas(surface, context_);
    draw_side_pane(surface, context_);
    surface.fill(
        {0, context_.screen.height - bar_rows, context_.screen.width, context_.screen.height},
        Cell(Glyph(), theme::bar));
    for (const Button& button : buttons_of(context_)) button.draw(surface);
    if (context_.shows_stats()) draw_legend(surface, context_);
    draw_status_bar(surface, context_);
    if (context_.dialog) context_.dialog->draw(surface, context_);
    return surface;
}

std::optional<Time> Editor::deadline() const {
    if (const auto due = context_.dialog ? context_.dialog->deadline() : std::nullopt) return due;
    return context_.notices.deadline();
}

void Editor::interrupt() {
    context_.gesture.commit_if_worth_keeping();
}

}  // namespace hanji::editor
