#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/input/events.hpp"
#include "client/view/surface.hpp"

namespace hanji::editor {

/// Lines to choose from, with the arrows or the mouse. It scrolls to show the marked one.
class ChoiceList {
public:
    /// None of them is marked. If there are `keys`, each stands at the right of its line.
    void set_lines(std::vector<std::string> lines, std::vector<std::string> keys = {});
    const std::vector<std::string>& lines() const { return lines_; }
    std::optional<int> marked() const { return marked_; }
    void mark(int index);
    void mark_at_top(int index);

    /// Returns whether it was a click on a line, which is then marked.
    bool handle(const InputEvent& event);
    void draw(Surface& surface, Rect area);

private:
    void draw_line(Surface& surface, int index, int y) const;

    std::vector<std::string> lines_;
    std::vector<std::string> keys_;
    std::optional<int> marked_;
    /// Where the lines were drawn, and the row below them that tells of more.
    Rect area_;
    Rect more_;
    int top_ = 0;
};

}  // namespace hanji::editor
