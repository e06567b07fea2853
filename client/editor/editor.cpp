#include "client/editor/editor.hpp"

#include "client/editor/movement.hpp"
#include "client/editor/news.hpp"
#include "client/editor/panes.hpp"
#include "client/editor/typing.hpp"
#include "common/base/overloaded.hpp"

namespace hanji::editor {

void Editor::update(Time now, Size screen) {
    state_.now = now;
    state_.screen = screen;
    state_.room = state_.workspace.view();
    take_in_news(state_);
    lay_out();
}

void Editor::lay_out() {
    const Rect area = Rect::of({state_.screen.width, state_.screen.height - 1});
    const bool resized = area != state_.viewport.area();
    state_.viewport.place(area, state_.canvas().size());
    if (resized || !state_.canvas().bounds().contains(state_.cursor))
        state_.place_cursor(state_.cursor);
    state_.workspace.move_cursor(state_.cursor);
}

void Editor::handle(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    const Action* action = press != nullptr ? state_.options.keymap.action_of(*press) : nullptr;
    if (state_.dialog && action != find_action("quit")) {
        // The dialog may open another, so it must not be in that place while it runs.
        auto dialog = std::move(state_.dialog);
        if (dialog->handle(event, state_) && !state_.dialog) state_.dialog = std::move(dialog);
    } else if (action != nullptr) {
        state_.dialog.reset();
        action->run(state_);
    } else {
        std::visit(Overloaded{[&](KeyPress key) { handle_key(key); },
                              [&](const Mouse& mouse) { handle_mouse(mouse); },
                              [&](const Paste& paste) { handle_paste(paste); }},
                   event);
    }
    lay_out();
}

void Editor::handle_key(KeyPress press) {
    if (press.is_text()) return type_character(state_, press.code);
    if (press.is(key::enter)) return start_next_line(state_);
    if (press.is(key::backspace)) return erase_before_cursor(state_);
    if (press.is(key::del)) return erase_at_cursor(state_);
    if (const auto destination = destination_of(press, state_)) state_.move_to(*destination);
}

void Editor::handle_mouse(const Mouse& mouse) {
    if (mouse.action == Mouse::Action::wheel)
        state_.viewport.scroll({6 * mouse.direction.x, 3 * mouse.direction.y});
    if (mouse.action == Mouse::Action::press && state_.viewport.area().contains(mouse.place)) {
        state_.move_to(state_.viewport.to_canvas(mouse.place));
    }
}

void Editor::handle_paste(const Paste& paste) {
    if (paste.too_long) return state_.warn("That is too much to paste");
    state_.typing = {};
    state_.send(make_command(Verb::text, {state_.cursor}, paste.text, state_.pen));
}

Surface Editor::render() {
    Surface surface(state_.screen);
    draw_canvas(surface, state_);
    draw_status_bar(surface, state_);
    if (state_.dialog) state_.dialog->draw(surface, state_);
    return surface;
}

std::optional<Time> Editor::deadline() const {
    return state_.now < state_.notice.until ? std::optional(state_.notice.until) : std::nullopt;
}

}  // namespace hanji::editor
