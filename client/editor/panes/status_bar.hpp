#pragma once

#include "client/editor/controls.hpp"
#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

class CanvasPane;
class Saving;

/// The menu's button, and a notice or a hint, on the left. A notice that is too long goes above the
/// bars. On the right, as much as fits of the title, the size, the
/// cursor's place, the people and whether all is saved.
class StatusBar : public Pane {
public:
    StatusBar(Context& context, const Saving& saving, const CanvasPane& canvas)
        : Pane(context), saving_(saving), canvas_(canvas) {}

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;
    /// Fills in what it shows.
    void describe(Controls& controls) const;

private:
    const Saving& saving_;
    const CanvasPane& canvas_;
};

}  // namespace hanji::editor
