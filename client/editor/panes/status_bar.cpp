#include "client/editor/panes/status_bar.hpp"

#include "client/editor/context.hpp"
#include "client/editor/dialogs/saving.hpp"
#include "client/editor/modes/brush_actions.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/editor/panes/canvas_pane.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

struct Label {
    std::string text;
    Style style;
};

using Tone = Status::Tone;

std::string menu_label(const Context& context) {
    constexpr int width_with_key = 60;
    return context.screen().width < width_with_key
               ? " Menu "
               : fmt::format(" Menu {} ", context.key_of("menu"));
}

Label label_of(const Status& status) {
    constexpr std::array styles = {theme::bar_faint, theme::bar, theme::good, theme::notice,
                                   theme::alarm};
    return {status.text, styles.at(static_cast<std::size_t>(status.tone))};
}

Status saved_state(const RoomView& room, const Saving& saving) {
    const std::string unsaved = room.pending > 0 ? fmt::format(", {} unsaved", room.pending) : "";
    if (room.connection == Connection::ended)
        return {fmt::format(" disconnected{} ", unsaved), Tone::alarm};
    if (room.connection != Connection::online)
        return {fmt::format(" reconnecting{} ", unsaved), Tone::alarm};
    if (room.loading)
        return {fmt::format(" loading {}{} ", room.loading->text(), unsaved), Tone::notice};
    if (saving.is_modified()) return {"modified", Tone::plain};
    return room.pending > 0 ? Status{"saving", Tone::plain} : Status{" saved", Tone::good};
}

/// As many names as fit, and a count of the rest.
std::vector<Label> people(const Context& context, int width) {
    std::vector<Label> labels;
    const auto add = [&](const std::string& name) {
        width -= text_width(name) + 1;
        if (width >= 0)
            labels.push_back({name, {theme::colour_of_person(name), theme::bar.background}});
    };
    add(context.options().name);
    for (const Person& person : context.room().others) add(person.name);
    if (context.room().head_count > std::max<std::size_t>(labels.size(), 1)) {
        labels.push_back(
            {fmt::format("+{}", context.room().head_count - labels.size()), theme::bar});
    }
    return labels;
}

std::string hint(const Context& context) {
    if (context.studio.is_playing()) return "Playing; any key stops";
    if (context.gesture) return context.gesture->hint();
    if (context.shapes.connector() != nullptr) return "Type a label  Tab: heads  Arrows bend";
    if (context.shapes.takes_keys())
        return context.shapes.boxes().size() == 1 && !context.shapes.is_rectangle()
                   ? "Arrows move, with Shift resize  Enter labels"
                   : fmt::format("{} boxes  Arrows move", context.shapes.boxes().size());
    if (context.selection) {
        return fmt::format("{}x{}  {} copies  {} moves", context.selection.area().width(),
                           context.selection.area().height(), context.key_of("copy-selection"),
                           context.key_of("move-selection"));
    }
    const Tool& tool = context.tools.present();
    return tool.option().empty() ? tool.hint()
                                 : fmt::format("{}  Tab: {}", tool.hint(), tool.option());
}

std::string position(const Context& context) {
    const std::string half = context.tools.present().cursor_mark();
    return fmt::format("{}{},{}{} ", context.typing.is_inserting() ? "insert " : "",
                       context.cursor.place().x + 1, context.cursor.place().y + 1, half);
}

/// Each only if there are several.
std::string layer_and_frame(const Studio& studio) {
    const Structure& structure = studio.structure();
    std::string layer = structure.layers.size() > 1 ? studio.layer().name : "";
    if (structure.frames.size() == 1) return layer;
    return fmt::format("{}{}{}/{}", layer, layer.empty() ? "" : " ",
                       structure.index_of(studio.frame()) + 1, structure.frames.size());
}

Status message(const Context& context, const Preview& preview) {
    if (!preview.refusal.empty()) return {preview.refusal, Tone::alarm};
    if (const auto* notice = context.notices.shown())
        return {notice->text, notice->is_warning ? Tone::alarm : Tone::notice};
    const RoomView& room = context.room();
    if (room.connection == Connection::online || context.gesture)
        return {hint(context), Tone::faint};
    if (room.connection == Connection::ended) return {room.trouble, Tone::alarm};
    return {fmt::format("You can draw on: {}", room.trouble), Tone::alarm};
}

}  // namespace

void StatusBar::describe(Controls& controls) const {
    controls.title = saving_.title();
    controls.message = message(context(), canvas_.preview());
    // A screen without bars shows no hints on a phone, and the brush must not go unseen.
    const std::string brush = brush_state(context().brushes.brush);
    if (!brush.empty() && controls.message.tone == Tone::faint)
        controls.message = {fmt::format("Brush: {}. {}", brush, controls.message.text),
                            Tone::notice};
    controls.saved = saved_state(context().room(), saving_);
    controls.cursor = context().cursor.place();
}

std::vector<PaneButton> StatusBar::buttons() const {
    ButtonRow row(context().screen().height - 1);
    row.add(menu_label(context()), theme::button, running("menu"));
    return std::move(row).take();
}

void StatusBar::draw(Surface& surface) const {
    const int width = surface.size().width;
    const int y = surface.size().height - 1;
    fill_bar(surface, y);

    std::vector<Label> labels = {label_of(saved_state(context().room(), saving_))};
    const int message_left = text_width(menu_label(context())) + 1;
    int spare = width - message_left - text_width(labels.back().text) - 1;
    Label shown = label_of(message(context(), canvas_.preview()));
    if (shown.style != theme::bar_faint && text_width(shown.text) + 1 > spare) {
        draw_long_message(surface, context().bars_top(), shown.text, shown.style);
        shown = {hint(context()), theme::bar_faint};
    }
    const bool is_hint = shown.style == theme::bar_faint;
    const int shown_width = text_width(shown.text) + 1;
    if (!is_hint) spare -= shown_width;
    const auto add_if_room = [&](std::vector<Label> more) {
        int needed = 0;
        for (const Label& label : more) needed += text_width(label.text) + 1;
        if (needed > spare) return;
        spare -= needed;
        labels.insert(labels.begin(), more.begin(), more.end());
    };
    add_if_room(people(context(), width / 5));
    add_if_room({{position(context()), theme::bar}});
    if (std::string place = layer_and_frame(context().studio); !place.empty())
        add_if_room({{std::move(place), theme::bar_key}});
    if (std::string brush = brush_state(context().brushes.brush); !brush.empty())
        add_if_room({{std::move(brush), theme::bar_key}});
    if (is_hint) spare -= shown_width;
    add_if_room({{saving_.title(), theme::bar_faint}});
    add_if_room(
        {{fmt::format("{}x{}", context().canvas().size().width, context().canvas().size().height),
          theme::bar_faint}});

    int left = width;
    for (const Label& label : labels) left -= text_width(label.text) + 1;
    surface.write({message_left, y}, shown.text, shown.style, left - 1);
    for (const Label& label : labels) left = surface.write({left, y}, label.text, label.style) + 1;
}

}  // namespace hanji::editor
