#pragma once

#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

/// Says how to begin, over a canvas on which this editor has not yet seen anything.
class Welcome : public Pane {
public:
    using Pane::Pane;

    void update();
    void draw(Surface& surface) const override;

private:
    bool has_seen_content_ = false;
};

}  // namespace hanji::editor
