#pragma once

#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

class CanvasPane;

/// The row below the canvas that explains the colours of blame and heat, while those are shown.
class Legend : public Pane {
public:
    Legend(Context& context, const CanvasPane& canvas) : Pane(context), canvas_(canvas) {}

    int rows() const;
    void draw(Surface& surface) const override;

private:
    const CanvasPane& canvas_;
};

}  // namespace hanji::editor
