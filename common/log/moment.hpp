#pragma once

#include "common/artwork/artwork.hpp"
#include "common/log/notes.hpp"

namespace hanji {

/// All that a room shows after some entry. Copying it is cheap.
struct Moment {
    Artwork artwork;
    Notes notes;

    const Canvas& canvas() const { return artwork.canvas(); }

    void apply(const Entry& entry) {
        artwork.apply(entry.diff, entry.change.get());
        notes.apply(entry);
    }
};

}  // namespace hanji
