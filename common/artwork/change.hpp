#pragma once

#include "common/artwork/structure.hpp"
#include "common/drawing/edit.hpp"

namespace hanji {

struct PlaneEdit {
    PlaneId plane;
    Diff diff;
    /// Null if it only writes.
    std::shared_ptr<const Rearrangement> rearrangement;
};

/// What an entry does to settings and planes, where its flattened diff does not tell all.
struct ArtworkChange {
    std::vector<Setting> settings;
    /// At most one for each plane, in the order of their ids. All planes have one size, and only
    /// the edit of the main plane sets that or the blank.
    std::vector<PlaneEdit> edits;

    /// Null if it leaves that plane alone.
    const PlaneEdit* edit_of(PlaneId plane) const {
        const auto found = std::ranges::lower_bound(edits, plane, {}, &PlaneEdit::plane);
        return found != edits.end() && found->plane == plane ? &*found : nullptr;
    }
    Size size_after(Size before) const {
        const PlaneEdit* main = edit_of(main_plane);
        return main != nullptr ? main->diff.size.value_or(before) : before;
    }
};

/// What a command does to a room's picture.
struct ArtworkEdit {
    /// To the flattened first frame.
    Diff diff;
    /// Only without a `change`.
    std::shared_ptr<const Rearrangement> rearrangement;
    /// Null if the picture is its main plane alone, and stays so. The two above then tell all.
    std::shared_ptr<const ArtworkChange> change;
};

}  // namespace hanji
