#pragma once

#include "client/editor/panes/pane.hpp"
#include "client/view/line_editor.hpp"

namespace hanji::editor {

class Follow;

/// Who is here, and the chat.
class SidePane : public Pane {
public:
    SidePane(Context& context, const Follow& follow) : Pane(context), follow_(follow) {}

    bool is_open() const { return open_; }
    void toggle() { open_ = !open_; }
    /// Empty while it is closed.
    Rect area() const;

    /// Opens the pane, and a line to type a message in.
    void start_message();
    void scroll_back(int rows) { scrolled_ = std::max(0, scrolled_ + rows); }

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;

private:
    class MessageLine;

    /// How many of the others it lists.
    int listed_count() const;
    void draw_chat(Surface& surface, Rect area) const;

    const Follow& follow_;
    bool open_ = false;
    /// It keeps an unfinished message.
    LineEditor message_;
    /// Rows back from the newest.
    int scrolled_ = 0;
};

}  // namespace hanji::editor
