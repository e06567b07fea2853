#pragma once

#include "common/log/entry.hpp"

namespace hanji::server {

/// One carry, fill or stencil of one entry. Patches order as they were written.
class Patch {
public:
    static constexpr int piece_bits = 22;

    /// Without bounds it covers nothing, and only marks a place in the order.
    Patch(Seq seq, std::size_t piece, Rect bounds = {})
        : key_(seq << piece_bits | piece),
          edges_(edge(bounds.left, 0) | edge(bounds.top, 1) | edge(bounds.right, 2) |
                 edge(bounds.bottom, 3)) {}
    /// The stencil must stay where it is for as long as the patch is used.
    Patch(Seq seq, std::size_t piece, const Stencil& stencil)
        : Patch(seq, piece, stencil.bounds()) {
        mask_ = &stencil.mask;
    }

    Seq seq() const { return key_ >> piece_bits; }
    /// Counts through the entry's stages, then its fills, then its stencils.
    std::size_t piece() const { return key_ & ((1U << piece_bits) - 1); }
    Rect bounds() const { return {edge(0), edge(1), edge(2), edge(3)}; }
    /// Null if it covers all of its bounds.
    const TileMask* mask() const { return mask_; }

    friend bool operator<(const Patch& a, const Patch& b) { return a.key_ < b.key_; }

private:
    static std::uint64_t edge(int value, int which) {
        return static_cast<std::uint64_t>(value) << 16 * which;
    }
    int edge(int which) const { return static_cast<std::uint16_t>(edges_ >> 16 * which); }

    std::uint64_t key_;
    /// One word, since reading a word that has just been written in parts stalls the processor.
    std::uint64_t edges_;
    const TileMask* mask_ = nullptr;
};

}  // namespace hanji::server
