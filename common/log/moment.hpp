#pragma once

#include "common/canvas/canvas.hpp"
#include "common/log/notes.hpp"

namespace hanji {

/// All that a room shows after some entry. Copying it is cheap.
struct Moment {
    Canvas canvas;
    Notes notes;

    void apply(const Entry& entry) {
        canvas.apply(entry.diff);
        notes.apply(entry);
    }
};

}  // namespace hanji
