#pragma once

#include <array>
#include <deque>
#include <span>
#include <unordered_map>

#include <boost/container/static_vector.hpp>

#include "common/log/entry.hpp"

namespace hanji::server {

/// One carry, fill or stencil of one entry. Patches order as they were written.
class Patch {
public:
    static constexpr int piece_bits = 22;

    Patch(Seq seq, std::size_t piece, Rect bounds = {})
        : key_(seq << piece_bits | piece),
          edges_{static_cast<std::uint16_t>(bounds.left), static_cast<std::uint16_t>(bounds.top),
                 static_cast<std::uint16_t>(bounds.right),
                 static_cast<std::uint16_t>(bounds.bottom)} {}

    Seq seq() const { return key_ >> piece_bits; }
    /// Counts through the entry's stages, then its fills, then its stencils.
    std::size_t piece() const { return key_ & ((1U << piece_bits) - 1); }
    Rect bounds() const { return {edges_[0], edges_[1], edges_[2], edges_[3]}; }

    friend bool operator<(const Patch& a, const Patch& b) { return a.key_ < b.key_; }

private:
    std::uint64_t key_;
    std::array<std::uint16_t, 4> edges_;
};

/// Finds the patches over a tile. It has grids of several sizes and files each patch in the finest
/// one where it touches few squares, so a rectangle costs about the same at any size.
class PatchIndex {
public:
    /// `patches` must be in order. The cost grows with the number of newer patches nearby.
    void insert(std::span<const Patch> patches);
    void erase(std::span<const Patch> patches);

    /// Calls `visit(Patch)` for the patches that may touch `area`, which must lie within one tile,
    /// from the newest that is older than `below` down, until it returns false.
    template <class Visit>
    void visit_down(Rect area, Patch below, Visit visit) const {
        Stacks stacks = stacks_over(area.origin(), below);
        for (;;) {
            Stack* newest = nullptr;
            for (Stack& stack : stacks) {
                while (stack.top != stack.end && (stack.top->bounds() & area).empty()) ++stack.top;
                if (stack.top != stack.end && (newest == nullptr || *newest->top < *stack.top)) {
                    newest = &stack;
                }
            }
            if (newest == nullptr || !visit(*newest->top++)) return;
        }
    }

private:
    static constexpr int grid_count = 4;
    using Square = std::uint32_t;
    using Bucket = std::deque<Patch>;
    struct Stack {
        Bucket::const_reverse_iterator top;
        Bucket::const_reverse_iterator end;
    };
    using Stacks = boost::container::static_vector<Stack, grid_count>;

    Stacks stacks_over(Point cell, Patch below) const;

    std::unordered_map<Square, Bucket> buckets_;
};

}  // namespace hanji::server
