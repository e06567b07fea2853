#include "client/editor/dialogs/choice_list.hpp"

#include <algorithm>

#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {

void ChoiceList::set_lines(std::vector<std::string> lines) {
    lines_ = std::move(lines);
    marked_.reset();
    top_ = 0;
}

void ChoiceList::mark(int index) {
    if (!lines_.empty()) marked_ = std::clamp(index, 0, static_cast<int>(lines_.size()) - 1);
}

bool ChoiceList::handle(const InputEvent& event) {
    const int present = marked_.value_or(-1);
    if (const auto* press = std::get_if<KeyPress>(&event)) {
        if (press->is(key::down)) mark(present + 1);
        if (press->is(key::up)) mark(present - 1);
        if (press->is(key::page_down)) mark(present + area_.height());
        if (press->is(key::page_up)) mark(present - area_.height());
    }
    const auto* mouse = std::get_if<Mouse>(&event);
    if (mouse == nullptr) return false;
    if (mouse->action == Mouse::Action::wheel) mark(present + mouse->direction.y);
    const int clicked = top_ + mouse->place.y - area_.top;
    if (mouse->action != Mouse::Action::press || !area_.contains(mouse->place) ||
        clicked >= std::ssize(lines_))
        return false;
    mark(clicked);
    return true;
}

void ChoiceList::draw(Surface& surface, Rect area) {
    area_ = area;
    if (area.empty()) return;
    if (marked_) top_ = std::clamp(top_, *marked_ - area.height() + 1, *marked_);
    const int shown = std::min(area.height(), static_cast<int>(lines_.size()) - top_);
    for (int row = 0; row < shown; ++row) {
        const int y = area.top + row;
        const bool is_marked = marked_ == top_ + row;
        const Style& style = is_marked ? theme::chosen : theme::panel;
        surface.fill({area.left, y, area.right, y + 1}, Cell(Glyph(), style));
        surface.write({area.left, y}, (is_marked ? "> " : "  ") + printable(lines_[top_ + row]),
                      style, area.right);
    }
    if (const auto more = std::ssize(lines_) - top_ - shown; more > 0) {
        const std::string text = fmt::format(" {} more ↓", more);
        surface.write({area.right - text_width(text), area.bottom - 1}, text, theme::panel_faint);
    }
}

}  // namespace hanji::editor
