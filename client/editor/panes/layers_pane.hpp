#pragma once

#include "client/editor/panes/keyed_pane.hpp"

namespace hanji::editor {

class SidePane;

/// The layers, with the top one first, and what can be done with the present one.
class LayersPane : public KeyedPane {
public:
    /// It stands to the left of `neighbour`.
    LayersPane(Context& context, const SidePane& neighbour)
        : KeyedPane(context), neighbour_(neighbour) {}

    /// Empty while it is closed.
    Rect area() const;

    void draw(Surface& surface) const override;
    std::vector<PaneButton> buttons() const override;

private:
    void step(Point direction, bool with_shift) override;
    /// The rows that list layers.
    Rect list_area() const;
    void add_layer_buttons(std::vector<PaneButton>& all) const;

    const SidePane& neighbour_;
};

}  // namespace hanji::editor
