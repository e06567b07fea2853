#pragma once

#include "client/editor/panes/pane.hpp"

namespace hanji::editor {

class Saving;

/// A notice or a hint on the left. On the right, as much as fits of the title, the size, the
/// cursor's place, the people and whether all is saved.
class StatusBar : public Pane {
public:
    StatusBar(Context& context, const Saving& saving) : Pane(context), saving_(saving) {}

    void draw(Surface& surface) const override;

private:
    const Saving& saving_;
};

}  // namespace hanji::editor
