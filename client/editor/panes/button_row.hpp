#pragma once

#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

/// A click, with either button, that runs the action of that name.
Click running(std::string_view action);
Click running(std::function<void(Context&)> work);

/// Lays buttons out from left to right.
class ButtonRow {
public:
    explicit ButtonRow(int y) : next_{0, y} {}

    void add(std::string text, Style style, Click on_click, int key_column = -1);
    void skip(int columns) { next_.x += columns; }
    int used() const { return next_.x; }
    std::vector<PaneButton> take() && { return std::move(buttons_); }

private:
    std::vector<PaneButton> buttons_;
    Point next_;
};

void fill_bar(Surface& surface, int y);
/// The background of a pane at the right, with a line at its left.
void fill_side(Surface& surface, Rect pane);

}  // namespace hanji::editor
