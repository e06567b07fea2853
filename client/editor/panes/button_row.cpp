#include "client/editor/panes/button_row.hpp"

#include "client/editor/editor.hpp"
#include "client/view/theme.hpp"

namespace hanji::editor {

Click running(std::string_view action) {
    return [found = find_action(action)](Editor& editor, bool /*right_button*/) {
        editor.run(*found);
    };
}

Click running(std::function<void(Context&)> work) {
    return
        [work = std::move(work)](Editor& editor, bool /*right_button*/) { work(editor.context()); };
}

void ButtonRow::add(std::string text, Style style, Click on_click, int key_column) {
    buttons_.push_back({next_, std::move(text), style, std::move(on_click), key_column});
    next_.x = buttons_.back().area().right;
}

void fill_bar(Surface& surface, int y) {
    surface.fill({0, y, surface.size().width, y + 1}, Cell(Glyph(), theme::bar));
}

void fill_side(Surface& surface, Rect pane) {
    surface.fill(pane, Cell(Glyph(), theme::panel));
    surface.fill({pane.left, pane.top, pane.left + 1, pane.bottom},
                 Cell(Glyph(U'│'), theme::panel_faint));
}

}  // namespace hanji::editor
