#pragma once

#include <array>

#include "common/log/entry.hpp"

namespace hanji::server {

/// One carry, fill or stencil of one entry. Patches order as they were written.
class Patch {
public:
    static constexpr int piece_bits = 22;

    /// Without bounds it covers nothing, and only marks a place in the order.
    Patch(Seq seq, std::size_t piece, Rect bounds = {})
        : key_(seq << piece_bits | piece),
          edges_{static_cast<std::uint16_t>(bounds.left), static_cast<std::uint16_t>(bounds.top),
                 static_cast<std::uint16_t>(bounds.right),
                 static_cast<std::uint16_t>(bounds.bottom)} {}
    /// The stencil must stay where it is for as long as the patch is used.
    Patch(Seq seq, std::size_t piece, const Stencil& stencil)
        : Patch(seq, piece, stencil.bounds()) {
        mask_ = &stencil.mask;
    }

    Seq seq() const { return key_ >> piece_bits; }
    /// Counts through the entry's stages, then its fills, then its stencils.
    std::size_t piece() const { return key_ & ((1U << piece_bits) - 1); }
    Rect bounds() const { return {edges_[0], edges_[1], edges_[2], edges_[3]}; }
    /// Null if it covers all of its bounds.
    const TileMask* mask() const { return mask_; }

    friend bool operator<(const Patch& a, const Patch& b) { return a.key_ < b.key_; }

private:
    std::uint64_t key_;
    std::array<std::uint16_t, 4> edges_;
    const TileMask* mask_ = nullptr;
};

}  // namespace hanji::server
