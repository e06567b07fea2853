#include "client/editor/editor.hpp"

#include "client/editor/controls.hpp"
#include "client/editor/follow.hpp"
#include "client/editor/panes.hpp"
#include "client/editor/room_events.hpp"
#include "client/editor/selection.hpp"
#include "client/view/theme.hpp"
#include "common/base/overloaded.hpp"

namespace hanji::editor {

void Editor::update(Time now, Size screen) {
    const bool is_first = state_.screen == Size{};
    state_.now = now;
    state_.screen = screen;
    state_.room = state_.handle.view();
    if (is_first && state_.options.document != nullptr) {
        const auto remarks = state_.options.document->remarks();
        if (!remarks.empty()) state_.warn(fmt::to_string(fmt::join(remarks, "; ")));
    }
    take_in_room_events(state_);
    lay_out();
}

void Editor::lay_out() {
    const Rect area = Rect::of({state_.screen.width - side_pane_area(state_).width(),
                                state_.screen.height - bar_rows - (state_.shows_stats() ? 1 : 0)});
    const Rect canvas = state_.canvas().bounds();
    const bool resized = area != state_.viewport.area();
    state_.viewport.place(area, canvas.size());
    if (resized || !canvas.contains(state_.cursor)) state_.place_cursor(state_.cursor);
    if (state_.selection && (state_.selection->area & canvas).empty()) state_.selection.reset();
    keep_following(state_);
    state_.handle.move_cursor(state_.cursor);
    follow_stats(state_);
    if (state_.dialog) state_.dialog->update(state_);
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
        std::visit(Overloaded{[&](KeyPress key) { handle_key(state_, key); },
                              [&](const Mouse& mouse) { handle_mouse(state_, mouse); },
                              [&](const Paste& paste) {
                                  commit_gesture(state_);
                                  paste_text(state_, paste);
                              }},
                   event);
    }
    lay_out();
}

Surface Editor::render() {
    Surface surface(state_.screen);
    draw_canvas(surface, state_);
    draw_side_pane(surface, state_);
    surface.fill({0, state_.screen.height - bar_rows, state_.screen.width, state_.screen.height},
                 Cell(Glyph(), theme::bar));
    for (const Button& button : buttons_of(state_)) button.draw(surface);
    if (state_.shows_stats()) draw_legend(surface, state_);
    draw_status_bar(surface, state_);
    if (state_.dialog) state_.dialog->draw(surface, state_);
    return surface;
}

std::optional<Time> Editor::deadline() const {
    if (const auto due = state_.dialog ? state_.dialog->deadline() : std::nullopt) return due;
    return state_.now < state_.notice.until ? std::optional(state_.notice.until) : std::nullopt;
}

void Editor::interrupt() {
    if (state_.gesture && state_.gesture->is_worth_keeping()) commit_gesture(state_);
}

}  // namespace hanji::editor
