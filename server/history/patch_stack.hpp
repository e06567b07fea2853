#pragma once

#include <map>

#include <boost/container/deque.hpp>

#include "server/history/patch.hpp"

namespace hanji::server {

/// The patches over one square of the canvas, oldest first.
///
/// It knows which cells each block of consecutive patches covers, and each block of such blocks. So
/// a search passes over any number of patches that lie elsewhere, or are switched off, in a few
/// steps.
class PatchStack {
public:
    /// Counts the patches that the stack has ever had below a place.
    using Height = std::uint64_t;

    /// Some cells of one tile within the square.
    struct Wanted {
        Point tile;
        /// It may shrink during a search.
        const TileMask& mask;
        /// Holds the mask, in the canvas's coordinates.
        Rect bounds;
    };

    /// The square is 2 to the power of `scale` tiles wide.
    PatchStack(Point origin, int scale) : origin_(origin), scale_(scale) {}

    bool empty() const { return patches_.empty(); }
    /// It must be newer than all the others.
    void push(const Patch& patch);
    void remove_oldest();
    void remove_newest();
    /// Takes the place of the patch with the same place in the order.
    void replace(const Patch& patch);

    /// The height that has just the patches below it that are older than `patch`.
    Height height_of(const Patch& patch) const;
    /// The newest patch below `height` that covers any wanted cell, or null. Lowers `height` to
    /// just above that.
    const Patch* find_below(Height& height, const Wanted& wanted) const;

private:
    /// What a block covers. Each bit stands for as many cells a side as the square has tiles.
    struct Cover {
        /// Only for a square of several tiles.
        Rect bounds;
        TileMask bits;
    };
    /// A block is named by its top and its size.
    using Block = std::pair<Height, Height>;

    Height top() const { return bottom_ + patches_.size(); }
    Rect bits_of(Rect cells) const;
    const Cover& cover_of(Block block) const;
    bool may_cover(Block block, const Wanted& wanted) const;
    void forget_covers_with(Height patch);

    Point origin_;
    int scale_;
    Height bottom_ = 0;
    boost::container::deque<Patch> patches_;
    /// A missing one is worked out when it is needed. One that reaches below the bottom may still
    /// count patches that have gone.
    mutable std::map<Block, Cover> covers_;
};

}  // namespace hanji::server
