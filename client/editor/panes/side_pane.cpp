// Who is here, and the chat.

#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/modes/follow.hpp"
#include "client/editor/panes/panes.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

constexpr int pane_width = 26;

/// How many of the others the pane lists.
int listed_count(const Context& context) {
    return std::clamp(side_pane_area(context).height() / 2 - 2, 0,
                      static_cast<int>(context.room.others.size()));
}

Style name_style(const std::string& name) {
    return {theme::colour_of_person(name), theme::panel.background, Style::bold};
}

void draw_chat(Surface& surface, const Context& context, Rect area) {
    // Each row, with the author if it is the first of a message.
    std::vector<std::pair<std::string, const std::string*>> rows;
    for (const ChatLine& line : context.room.notes.chat()) {
        const std::string* author = &line.author;
        for (std::string& row : wrap(fmt::format("{}: {}", line.author, line.text), area.width())) {
            rows.emplace_back(std::move(row), std::exchange(author, nullptr));
        }
    }
    const int count = static_cast<int>(rows.size());
    const int first = std::max(0, count - area.height() - context.chat_scrolled);
    for (int y = area.top; y < area.bottom && first + y - area.top < count; ++y) {
        const auto& [text, author] = rows[first + y - area.top];
        surface.write({area.left, y}, text, theme::panel, area.right);
        if (author != nullptr && text.starts_with(*author))
            surface.write({area.left, y}, *author, name_style(*author), area.right);
    }
}

class ChatPrompt : public Dialog {
public:
    bool handle(const InputEvent& event, Context& context) override {
        if (event == InputEvent(KeyPress{key::page_up})) context.chat_scrolled += 3;
        if (event == InputEvent(KeyPress{key::page_down}))
            context.chat_scrolled = std::max(0, context.chat_scrolled - 3);
        const auto outcome = context.chat_line.handle(event);
        if (outcome != LineEditor::Outcome::accepted)
            return outcome == LineEditor::Outcome::editing;
        const std::string words = context.chat_line.take();
        if (!trimmed(words).empty()) context.send(make_command(Verb::say, {}, trimmed(words)));
        context.chat_scrolled = 0;
        return false;
    }

    void draw(Surface& surface, const Context& context) override {
        const auto [width, height] = surface.size();
        surface.fill({0, height - 1, width, height}, Cell(Glyph(), theme::bar));
        const int start = surface.write({1, height - 1}, "Say: ", theme::bar_key);
        context.chat_line.draw(surface, {start, height - 1, width, height}, theme::bar);
    }
};

}  // namespace

Rect side_pane_area(const Context& context) {
    if (!context.side_pane_open) return {};
    const auto [width, height] = context.screen;
    return {width - std::min(pane_width, width / 2), 0, width, height - bar_rows};
}

void add_people_buttons(std::vector<Button>& buttons, const Context& context) {
    const Rect pane = side_pane_area(context);
    for (int index = 0; index < listed_count(context); ++index) {
        const Person& person = context.room.others[index];
        const bool followed = context.is_following() && context.visited_person == person.id;
        const auto visit = [id = person.id](Context& clicked, bool right_button) {
            clicked.gesture.cancel();
            jump_to(clicked, id);
            if (right_button) follow_person(clicked);
        };
        buttons.push_back({{pane.left + 2, 2 + index},
                           person.name + (followed ? " (following)" : ""),
                           name_style(person.name),
                           visit});
    }
}

void draw_side_pane(Surface& surface, const Context& context) {
    const Rect pane = side_pane_area(context);
    if (pane.empty()) return;
    surface.fill(pane, Cell(Glyph(), theme::panel));
    surface.fill({pane.left, pane.top, pane.left + 1, pane.bottom},
                 Cell(Glyph(U'│'), theme::panel_faint));
    const int left = pane.left + 2;
    surface.write({left, 0}, fmt::format("Here: {}", context.room.head_count), theme::panel_faint);
    const int end =
        surface.write({left, 1}, context.options.name, name_style(context.options.name));
    surface.write({end, 1}, " (you)", theme::panel_faint);
    const int chat_top = 2 + listed_count(context) + (pane.height() > 10 ? 1 : 0);
    surface.write({left, chat_top}, fmt::format("Chat: {}", context.key_of("chat")),
                  theme::panel_faint);
    draw_chat(surface, context, {left, chat_top + 1, pane.right, pane.bottom});
}

void open_chat(Context& context) {
    context.side_pane_open = true;
    context.dialog.open(std::make_unique<ChatPrompt>());
}

}  // namespace hanji::editor
