#include "client/editor/panes.hpp"
#include "client/editor/saving.hpp"
#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {
namespace {

struct Label {
    std::string text;
    Style style;
};

Label saved_state(const State& state) {
    const RoomView& room = state.room;
    const std::string unsaved = room.pending > 0 ? fmt::format(", {} unsaved", room.pending) : "";
    if (room.connection == Connection::ended)
        return {fmt::format(" disconnected{} ", unsaved), theme::alarm};
    if (room.connection != Connection::online)
        return {fmt::format(" reconnecting{} ", unsaved), theme::alarm};
    if (is_modified(state)) return {"modified", theme::bar};
    return room.pending > 0 ? Label{"saving", theme::bar_faint} : Label{" saved", theme::good};
}

/// As many names as fit, and a count of the rest.
std::vector<Label> people(const State& state, int width) {
    std::vector<Label> labels;
    const auto add = [&](const std::string& name) {
        width -= text_width(name) + 1;
        if (width >= 0)
            labels.push_back({name, {theme::colour_of_person(name), theme::bar.background}});
    };
    add(state.options.name);
    for (const Person& person : state.room.others) add(person.name);
    if (state.room.head_count > std::max<std::size_t>(labels.size(), 1)) {
        labels.push_back({fmt::format("+{}", state.room.head_count - labels.size()), theme::bar});
    }
    return labels;
}

std::string hint(const State& state) {
    if (state.gesture) return state.gesture->hint(state);
    const Keymap& keys = state.options.keymap;
    if (state.selection) {
        return fmt::format("{}x{}  {} copies  {} moves", state.selection->area.width(),
                           state.selection->area.height(), keys.key_of("copy-selection"),
                           keys.key_of("move-selection"));
    }
    if (state.tool == Tool::text) {
        return fmt::format("{} help  {} box  {} quit", keys.key_of("help"), keys.key_of("box-tool"),
                           keys.key_of("quit"));
    }
    const std::string option = tool_option(state);
    return fmt::format("{} or Enter{}{}",
                       spec_of(state.tool).kind == ToolSpec::Kind::click ? "Click" : "Drag",
                       option.empty() ? "" : "  Tab: ", option);
}

std::string position(const State& state) {
    const char* half = state.tool != Tool::half ? "" : state.settings.lower_half ? "▄" : "▀";
    return fmt::format("{}{},{}{} ", state.inserting ? "insert " : "", state.cursor.x + 1,
                       state.cursor.y + 1, half);
}

Label message(const State& state) {
    if (state.now < state.notice.until) {
        return {state.notice.text, state.notice.is_warning ? theme::alarm : theme::notice};
    }
    if (state.room.connection == Connection::ended) return {state.room.trouble, theme::alarm};
    return {hint(state), theme::bar_faint};
}

}  // namespace

void draw_status_bar(Surface& surface, const State& state) {
    const int width = surface.size().width;
    const int y = surface.size().height - 1;

    const Label shown = message(state);
    const bool is_hint = shown.style == theme::bar_faint;
    const int message_width = text_width(shown.text) + 2;
    std::vector<Label> labels = {saved_state(state)};
    int spare = width - text_width(labels.back().text) - 1 - (is_hint ? 0 : message_width);
    const auto add_if_room = [&](std::vector<Label> more) {
        int needed = 0;
        for (const Label& label : more) needed += text_width(label.text) + 1;
        if (needed > spare) return;
        spare -= needed;
        labels.insert(labels.begin(), more.begin(), more.end());
    };
    add_if_room(people(state, width / 5));
    add_if_room({{position(state), theme::bar}});
    if (is_hint) spare -= message_width;
    add_if_room({{fmt::format("{}x{}", state.canvas().size().width, state.canvas().size().height),
                  theme::bar_faint}});
    add_if_room({{state.options.title, theme::bar_faint}});

    int left = width;
    for (const Label& label : labels) left -= text_width(label.text) + 1;
    surface.write({1, y}, shown.text, shown.style, left - 1);
    for (const Label& label : labels) left = surface.write({left, y}, label.text, label.style) + 1;
}

}  // namespace hanji::editor
