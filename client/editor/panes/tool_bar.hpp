#pragma once

#include "client/editor/panes/offers.hpp"

namespace hanji::editor {

class MouseDrag;

/// The two sets of tools, or what can be done with the selection or the floating block.
class ToolBar : public Pane {
public:
    ToolBar(Context& context, const MouseDrag& mouse) : Pane(context), mouse_(mouse) {}

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;

    /// What can be done with whatever is selected.
    std::vector<Offer> offers() const;

private:
    bool has_block() const;
    bool has_shapes() const;

    const MouseDrag& mouse_;
};

}  // namespace hanji::editor
