#include "client/editor/editor.hpp"

#include "client/editor/modes/keyboard.hpp"
#include "client/editor/room_events.hpp"
#include "client/view/layered.hpp"
#include "common/base/overloaded.hpp"
#include "common/canvas/find.hpp"

namespace hanji::editor {

Editor::Editor(RoomHandle& room, Workspace& workspace, Options options)
    : room_(room),
      workspace_(workspace),
      context_(room, std::move(options)),
      prompt_(context_, workspace, [this](const Action& action) { run(action); }),
      saving_(context_, prompt_, context_.options().document) {}

std::vector<const Pane*> Editor::panes() const {
    if (!context_.options().has_bars)
        return {&canvas_pane_, &welcome_, &side_pane_, &layers_pane_, &timeline_, &legend_};
    return {&canvas_pane_, &welcome_,     &side_pane_, &layers_pane_, &timeline_,
            &tool_bar_,    &palette_bar_, &legend_,    &status_bar_};
}

void Editor::run(const Action& action) {
    if (std::ranges::count(context_.options().delegated_actions, action.name) > 0) {
        context_.requests.action = action.name;
        return;
    }
    KeyedPane* pane = pane_with_keys();
    const std::size_t tool = context_.tools.present_index();
    action.run(*this);
    if (pane != nullptr && (context_.tools.present_index() != tool || context_.gesture))
        pane->release_keys();
}

Controls Editor::controls() const {
    Controls controls{.tool = tool_table()[context_.tools.present_index()].label,
                      .tool_option = context_.tools.present().option(),
                      .pen = context_.pen.style,
                      .brush = context_.pen.brush,
                      .glyphs = palette_bar_.glyphs(),
                      .has_dialog = static_cast<bool>(context_.dialog)};
    for (int index = 0; Colour & colour : controls.palette)
        colour = on_screen(Colour::indexed(index++), context_.room().artwork.properties());
    for (const Offer& offer : tool_bar_.offers()) controls.offers.push_back(offer.label);
    status_bar_.describe(controls);
    return controls;
}

void Editor::use_control(std::string_view name) {
    context_.dialog.close();
    const std::vector<Offer> offers = tool_bar_.offers();
    const auto offer = std::ranges::find(offers, name, &Offer::label);
    const auto tool = std::ranges::find(tool_table(), name, &ToolSpec::label);
    if (offer != offers.end()) {
        offer->click(*this, /*right_button=*/false);
    } else if (tool != tool_table().end()) {
        context_.tools.choose_by_click(tool - tool_table().begin());
    } else {
        prompt_.run(name);
    }
    lay_out();
}

void Editor::update(Time now, Size screen) {
    const bool is_first = context_.screen() == Size{};
    context_.update(now, screen);
    context_.clipboard.share_through(workspace_.copies());
    if (is_first) saving_.show_remarks();
    if (const std::string& warning = context_.options().warning; is_first && !warning.empty())
        context_.notices.warn(warning);
    // Events may be newer than the canvas, and the cursor must not follow what that does not show.
    constexpr int most_rounds = 3;
    for (int round = 0; round < most_rounds; ++round) {
        const std::vector<RoomEvent> events = room_.take_events();
        if (events.empty()) break;
        for (const RoomEvent& event : events)
            take_in(event, context_, /*chat_is_shown=*/side_pane_.is_open());
        context_.update(now, screen);
    }
    for (const AnsweredQuery& answered : workspace_.take_answers()) show_answer(answered, context_);
    saving_.notice_end();
    lay_out();
    const RoomView& room = context_.room();
    if (room.connection == Connection::online && !room.loading && !std::exchange(has_opened_, true))
        show_content();
}

void Editor::show_content() {
    const Canvas canvas = context_.picture();
    Viewport& viewport = context_.cursor.viewport();
    std::optional<Point> place = context_.options().first_place;
    if (const auto row = context_.options().first_row)
        place = {0, std::min(*row, content_bounds(canvas, canvas.bounds()).bottom)};
    if (place) {
        viewport.centre_if_hidden(*place);
        context_.move_to(*place);
        return lay_out();
    }
    if (context_.cursor.place() != Point{} || has_content(canvas, viewport.visible())) return;
    const Rect all = content_bounds(canvas, canvas.bounds());
    if (all.empty()) return;
    const Rect top = content_bounds(canvas, {all.left, all.top, all.right, all.top + 1});
    const int left = top.left - all.left < viewport.area().width() / 2 ? all.left : top.left;
    viewport.scroll(Point{left, all.top} - Point{2, 1});
    context_.move_to(top.origin());
    lay_out();
}

void Editor::lay_out() {
    context_.cursor.lay_out(
        Rect::of({context_.screen().width - side_pane_.area().width() - layers_pane_.area().width(),
                  context_.bars_top() - legend_.rows() - timeline_.rows()}),
        context_.largest_canvas());
    if (!mouse_.is_selecting() && !context_.selection.area().overlaps(context_.canvas().bounds()))
        context_.selection.clear();
    if (!mouse_.is_selecting()) context_.shapes.update();
    follow_.update();
    room_.move_cursor({context_.cursor.place(), context_.studio.plane()});
    if (context_.options().is_host) room_.describe_file(saving_.shared_file());
    canvas_pane_.update();
    welcome_.update();
    if (context_.dialog && !context_.dialog->update(context_)) context_.dialog.close();
}

KeyedPane* Editor::pane_with_keys() {
    if (layers_pane_.has_keys()) return &layers_pane_;
    return timeline_.has_keys() ? &timeline_ : nullptr;
}

void Editor::toggle(KeyedPane& pane) {
    if (KeyedPane* other = pane_with_keys(); other != nullptr && other != &pane)
        other->release_keys();
    pane.toggle();
    if (pane.has_keys())
        context_.notices.tell("Arrows choose, underlined letters are keys, Esc goes back");
}

void Editor::dispatch(const InputEvent& event) {
    const auto* press = std::get_if<KeyPress>(&event);
    const Action* action = press != nullptr ? context_.options().keymap.action_of(*press) : nullptr;
    KeyedPane* pane = pane_with_keys();
    if (context_.dialog && action != find_action("quit")) {
        context_.dialog.handle(event, context_);
    } else if (action != nullptr) {
        context_.dialog.close();
        run(*action);
    } else if (pane != nullptr && press != nullptr) {
        pane->press(*press, *this);
    } else {
        std::visit(Overloaded{[&](KeyPress key) { handle_key(context_, key); },
                              [&](const Mouse& mouse) { handle_mouse(mouse); },
                              [&](const Paste& paste) {
                                  context_.gesture.commit();
                                  context_.clipboard.paste_text(paste);
                              }},
                   event);
    }
}

void Editor::handle(const InputEvent& event) {
    const auto* mouse = std::get_if<Mouse>(&event);
    const bool ends_playing =
        context_.studio.is_playing() && (mouse == nullptr || mouse->action == Mouse::Action::press);
    // Somebody who presses any key to stop the animation does not mean to type it.
    const auto* press = std::get_if<KeyPress>(&event);
    if (!ends_playing || press == nullptr || !press->is_text()) dispatch(event);
    if (ends_playing) context_.studio.stop_playing();
    lay_out();
}

void Editor::handle_mouse(const Mouse& mouse) {
    switch (mouse.action) {
        case Mouse::Action::press: return click(mouse);
        case Mouse::Action::drag: return mouse_.drag_to(mouse.place);
        case Mouse::Action::release: return mouse_.release_at(mouse.place);
        case Mouse::Action::wheel:
            if (side_pane_.area().contains(mouse.place))
                return side_pane_.scroll_back(-mouse.direction.y);
            return context_.cursor.viewport().scroll(mouse.distance());
    }
}

void Editor::click(const Mouse& mouse) {
    if (context_.cursor.viewport().area().contains(mouse.place)) {
        if (KeyedPane* pane = pane_with_keys()) pane->release_keys();
        return mouse_.press(mouse);
    }
    for (const Pane* pane : panes()) {
        for (const PaneButton& button : pane->buttons()) {
            if (button.area().contains(mouse.place))
                return button.on_click(*this, mouse.button == Mouse::Button::right);
        }
    }
}

Surface Editor::render() {
    Surface surface(context_.screen());
    canvas_pane_.make_preview();
    for (const Pane* pane : panes()) {
        pane->draw(surface);
        for (const PaneButton& button : pane->buttons()) button.draw(surface);
    }
    if (context_.dialog) context_.dialog->draw(surface, context_);
    return surface;
}

std::optional<Time> Editor::deadline() const {
    if (const auto due = context_.dialog ? context_.dialog->deadline() : std::nullopt) return due;
    return earlier(context_.notices.deadline(), context_.studio.deadline());
}

}  // namespace hanji::editor
