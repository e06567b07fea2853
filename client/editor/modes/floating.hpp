#pragma once

#include "client/editor/modes/gesture.hpp"

namespace hanji::editor {

/// Cells that follow the cursor until they are dropped. Tab makes them transparent.
class Floating : public Gesture {
public:
    using Gesture::Gesture;

    std::string hint() const override;
    bool handle(KeyPress press) override;
    bool is_floating_block() const override { return true; }

protected:
    /// The nearest top left at which no edge of the largest canvas cuts some of `area` off.
    Point corner_within_canvas(Rect area) const;
};

}  // namespace hanji::editor
