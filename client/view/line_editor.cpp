#include "client/view/line_editor.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace hanji {

LineEditor::Outcome LineEditor::handle(const InputEvent& event) {
    if (const auto* paste = std::get_if<Paste>(&event)) {
        std::string line = paste->text;
        std::ranges::replace_if(
            line, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
        insert(printable(line));
    } else if (const auto* press = std::get_if<KeyPress>(&event)) {
        if (press->is(key::enter)) return Outcome::accepted;
        if (press->is(key::escape) || press->is_ctrl('c')) return Outcome::cancelled;
        edit(*press);
    }
    return Outcome::editing;
}

void LineEditor::edit(KeyPress press) {
    if (press.is_text()) return insert(to_utf8(press.code));
    if (press.is(key::up) || press.is(key::down)) return recall(press.is(key::up) ? 1 : -1);
    if (press.is(key::left)) caret_ = previous_boundary();
    if (press.is(key::right)) caret_ = next_boundary();
    if (press.is(key::home) || press.is_ctrl('a')) caret_ = 0;
    if (press.is(key::end) || press.is_ctrl('e')) caret_ = text_.size();
    if (press.is(key::backspace)) erase_back_to(previous_boundary());
    if (press.is(key::del)) text_.erase(caret_, next_boundary() - caret_);
    if (press.is_ctrl('u')) erase_back_to(0);
    if (press.is_ctrl('k')) text_.erase(caret_);
    if (press.is_ctrl('w')) {
        const std::string_view before = std::string_view(text_).substr(0, caret_);
        erase_back_to(before.substr(0, before.find_last_not_of(' ') + 1).find_last_of(' ') + 1);
    }
}

void LineEditor::insert(std::string_view text) {
    if (text_.size() + text.size() > max_bytes) return;
    text_.insert(caret_, text);
    caret_ += text.size();
}

void LineEditor::erase_back_to(std::size_t start) {
    text_.erase(start, caret_ - start);
    caret_ = start;
}

void LineEditor::recall(int step) {
    const int wanted = recalled_ + step;
    if (wanted < 0 || wanted > std::ssize(history_)) return;
    recalled_ = wanted;
    set_text(wanted == 0 ? "" : history_[history_.size() - wanted]);
}

std::size_t LineEditor::previous_boundary() const {
    std::string_view before = std::string_view(text_).substr(0, caret_);
    std::size_t last_length = 0;
    while (!before.empty()) last_length = take_grapheme(before).size();
    return caret_ - last_length;
}

std::size_t LineEditor::next_boundary() const {
    std::string_view after = std::string_view(text_).substr(caret_);
    return after.empty() ? caret_ : caret_ + take_grapheme(after).size();
}

void LineEditor::set_text(std::string text) {
    text_ = std::move(text);
    caret_ = text_.size();
}

std::string LineEditor::take() {
    if (!text_.empty() && (history_.empty() || history_.back() != text_)) history_.push_back(text_);
    if (history_.size() > max_history) history_.erase(history_.begin());
    caret_ = 0;
    recalled_ = 0;
    return std::exchange(text_, {});
}

int LineEditor::draw(Surface& surface, Rect area, const Style& style) const {
    std::string_view shown = text_;
    int caret_column = text_width(shown.substr(0, caret_));
    while (caret_column >= area.width() && caret_column > 0)
        caret_column -= grapheme_width(take_grapheme(shown));
    surface.fill(area, Cell(Glyph(), style));
    surface.cursor = Point{area.left + caret_column, area.top};
    return surface.write(area.origin(), shown, style, area.right);
}

}  // namespace hanji
