#pragma once

#include "client/editor/panes/keyed_pane.hpp"

namespace hanji::editor {

class ButtonRow;

/// The frames, in a row above the bars. It shows by itself while there are several.
class Timeline : public KeyedPane {
public:
    using KeyedPane::KeyedPane;

    int rows() const;

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;

private:
    void step(Point direction, bool with_shift) override;
    void add_frame_buttons(ButtonRow& row, int width) const;
};

}  // namespace hanji::editor
