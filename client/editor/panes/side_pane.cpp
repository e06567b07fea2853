#include "client/editor/panes/side_pane.hpp"

#include "client/editor/editor.hpp"
#include "client/editor/panes/button_row.hpp"
#include "client/view/theme.hpp"
#include "client/view/widgets.hpp"

namespace hanji::editor {
namespace {

constexpr int pane_width = 26;

Style name_style(const std::string& name) {
    return {theme::colour_of_person(name), theme::panel.background, Style::bold};
}

}  // namespace

class SidePane::MessageLine : public Dialog {
public:
    explicit MessageLine(SidePane& pane) : pane_(pane) {}

    bool handle(const InputEvent& event, Context& context) override {
        if (event == InputEvent(KeyPress{key::page_up})) pane_.scroll_back(3);
        if (event == InputEvent(KeyPress{key::page_down})) pane_.scroll_back(-3);
        const auto outcome = pane_.message_.handle(event);
        if (outcome != LineEditor::Outcome::accepted)
            return outcome == LineEditor::Outcome::editing;
        const std::string words = pane_.message_.take();
        if (!trimmed(words).empty()) context.send(make_command(Verb::say, {}, trimmed(words)));
        pane_.scrolled_ = 0;
        return false;
    }

    void draw(Surface& surface, const Context& /*context*/) override {
        const auto [width, height] = surface.size();
        fill_bar(surface, height - 1);
        const int start = surface.write({1, height - 1}, "Say: ", theme::bar_key);
        pane_.message_.draw(surface, {start, height - 1, width, height}, theme::bar);
    }

private:
    SidePane& pane_;
};

Rect SidePane::area() const {
    if (!open_) return {};
    const int width = context().screen().width;
    return {width - std::min(pane_width, width / 2), 0, width, context().bars_top()};
}

void SidePane::start_message() {
    open_ = true;
    context().dialog.open(std::make_unique<MessageLine>(*this));
}

int SidePane::listed_count() const {
    return std::clamp(area().height() / 2 - 2, 0, static_cast<int>(context().room().others.size()));
}

std::vector<PaneButton> SidePane::buttons() const {
    std::vector<PaneButton> people;
    for (int index = 0; index < listed_count(); ++index) {
        const Person& person = context().room().others[index];
        const auto visit = [id = person.id](Editor& editor, bool right_button) {
            editor.context().gesture.cancel();
            editor.follow().jump_to(id);
            if (right_button) editor.follow().toggle();
        };
        people.push_back({{area().left + 2, 2 + index},
                          person.name + (follow_.is_following(person.id) ? " (following)" : ""),
                          name_style(person.name),
                          visit});
    }
    return people;
}

void SidePane::draw(Surface& surface) const {
    const Rect pane = area();
    if (pane.empty()) return;
    fill_side(surface, pane);
    const int left = pane.left + 2;
    surface.write({left, 0},
                  fmt::format("Here: {}", std::max<std::size_t>(context().room().head_count, 1)),
                  theme::panel_faint);
    const int end =
        surface.write({left, 1}, context().options().name, name_style(context().options().name));
    surface.write({end, 1}, " (you)", theme::panel_faint);
    const int chat_top = 2 + listed_count() + (pane.height() > 10 ? 1 : 0);
    surface.write(
        {left, chat_top},
        fmt::format("{} says, {} hides", context().key_of("chat"), context().key_of("people")),
        theme::panel_faint);
    draw_chat(surface, {left, chat_top + 1, pane.right, pane.bottom});
}

void SidePane::draw_chat(Surface& surface, Rect area) const {
    // Each row, with the author if it is the first of a message.
    std::vector<std::pair<std::string, const std::string*>> rows;
    for (const ChatLine& line : context().room().notes.chat()) {
        const std::string* author = &line.author;
        for (std::string& row : wrap(fmt::format("{}: {}", line.author, line.text), area.width())) {
            rows.emplace_back(std::move(row), std::exchange(author, nullptr));
        }
    }
    const int count = static_cast<int>(rows.size());
    const int first = std::max(0, count - area.height() - scrolled_);
    for (int y = area.top; y < area.bottom && first + y - area.top < count; ++y) {
        const auto& [text, author] = rows[first + y - area.top];
        surface.write({area.left, y}, text, theme::panel, area.right);
        if (author != nullptr && text.starts_with(*author))
            surface.write({area.left, y}, *author, name_style(*author), area.right);
    }
}

}  // namespace hanji::editor
