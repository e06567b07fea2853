#pragma once

#include <functional>
#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/history/patch_stack.hpp"

namespace hanji::server {

/// Finds the live patches over some cells. It has grids of several sizes and files each patch in
/// the finest one where it touches few squares, so a rectangle costs about the same at any size.
class PatchIndex {
public:
    /// It must be newer than all the others.
    void add(const Patch& patch);
    /// It must be the oldest or the newest.
    void remove(const Patch& patch);
    void set_live(const Patch& patch, bool live);

    /// Calls `visit` for each patch that covers any cell of `mask`, from the newest that is older
    /// than `below` down, until it returns false. It may take cells out of the mask.
    void visit_down(Point tile, const TileMask& mask, const Patch& below,
                    const std::function<bool(const Patch&)>& visit) const;

private:
    boost::unordered_flat_map<std::uint32_t, std::unique_ptr<PatchStack>> stacks_;
};

}  // namespace hanji::server
