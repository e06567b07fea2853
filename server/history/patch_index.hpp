#pragma once

#include <functional>
#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/canvas/dot_run.hpp"
#include "server/history/patch_stack.hpp"

namespace hanji::server {

/// Finds the live patches over some cells. It has grids of several sizes and files each patch in
/// the finest one where it touches few squares, so a rectangle costs about the same at any size.
class PatchIndex {
public:
    /// It must be newer than all the others.
    void add(const Patch& patch);
    /// Adds the one patch of each of as many entries.
    void add(Seq first, const DotRun& run);
    void remove_oldest(const Patch& patch) { remove(patch, &PatchStack::remove_oldest); }
    void remove_newest(const Patch& patch) { remove(patch, &PatchStack::remove_newest); }
    void set_live(const Patch& patch, bool live);

    /// Calls `visit` for each patch that covers any cell of `mask`, from the newest that is older
    /// than `below` down, until it returns false. It may take cells out of the mask.
    void visit_down(Point tile, const TileMask& mask, const Patch& below,
                    const std::function<bool(const Patch&)>& visit) const;

private:
    /// Makes it if there is none.
    PatchStack& stack_of(int scale, Point square);
    void remove(const Patch& patch, void (PatchStack::*from_end)());

    boost::unordered_flat_map<std::uint32_t, std::unique_ptr<PatchStack>> stacks_;
};

}  // namespace hanji::server
