#include "client/editor/dialogs/choice_list.hpp"

#include <algorithm>

#include "client/view/theme.hpp"
#include "common/text/unicode.hpp"

namespace hanji::editor {

void ChoiceList::set_lines(std::vector<std::string> lines, std::vector<std::string> keys) {
    lines_ = std::move(lines);
    keys_ = std::move(keys);
    marked_.reset();
    top_ = 0;
}

void ChoiceList::mark(int index) {
    if (!lines_.empty()) marked_ = std::clamp(index, 0, static_cast<int>(lines_.size()) - 1);
}

void ChoiceList::mark_at_top(int index) {
    mark(index);
    top_ = marked_.value_or(0);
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
    if (mouse->action == Mouse::Action::press && more_.contains(mouse->place))
        mark_at_top(top_ + area_.height());
    const int clicked = top_ + mouse->place.y - area_.top;
    if (mouse->action != Mouse::Action::press || !area_.contains(mouse->place) ||
        clicked >= std::ssize(lines_))
        return false;
    mark(clicked);
    return true;
}

void ChoiceList::draw_line(Surface& surface, int index, int y) const {
    const bool is_marked = marked_ == index;
    const Style& style = is_marked ? theme::chosen : theme::panel;
    surface.fill({area_.left, y, area_.right, y + 1}, Cell(Glyph(), style));
    int right = area_.right;
    if (!keys_.empty()) {
        right -= std::min(text_width(keys_[index]), area_.width() / 2) + 1;
        surface.write({right + 1, y}, keys_[index], is_marked ? style : theme::panel_key,
                      area_.right);
    }
    surface.write({area_.left, y}, (is_marked ? "> " : "  ") + printable(lines_[index]), style,
                  right);
}

void ChoiceList::draw(Surface& surface, Rect area) {
    const int count = static_cast<int>(lines_.size());
    area_ = area;
    more_ = {};
    if (area.empty()) return;
    if (count > area.height() && area.height() > 1) --area_.bottom;
    if (marked_) top_ = std::clamp(top_, *marked_ - area_.height() + 1, *marked_);
    const int end = std::min(count, top_ + area_.height());
    for (int index = top_; index < end; ++index) draw_line(surface, index, area.top + index - top_);
    if (end == count || area_ == area) return;
    more_ = {area.left, area_.bottom, area.right, area.bottom};
    surface.write(more_.origin(), fmt::format("  {} more ↓", count - end), theme::panel_faint,
                  area.right);
}

}  // namespace hanji::editor
