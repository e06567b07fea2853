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
    /// None of them is marked.
    void set_lines(std::vector<std::string> lines);
    const std::vector<std::string>& lines() const { return lines_; }
    std::optional<int> marked() const { return marked_; }
    void mark(int index);

    /// Returns whether it was a click on a line, which is then marked.
    bool handle(const InputEvent& event);
    void draw(Surface& surface, Rect area);

private:
    std::vector<std::string> lines_;
    std::optional<int> marked_;
    Rect area_;
    int top_ = 0;
};

}  // namespace hanji::editor
