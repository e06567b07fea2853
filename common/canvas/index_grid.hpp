#pragma once

#include <vector>

#include "common/canvas/byte_grid.hpp"

namespace hanji {

/// A place in a tile's palette.
using PaletteIndex = std::uint16_t;

/// An index for each cell of a tile, at first 0. Cells are numbered in reading order.
///
/// It takes a byte for each, and a second byte only once some index is beyond 255.
class IndexGrid {
public:
    IndexGrid() = default;
    explicit IndexGrid(const ByteGrid& indices) : low_(indices) {}

    static int number_of(Point cell) { return cell.y * tile_side + cell.x; }

    PaletteIndex operator[](int cell) const {
        return static_cast<PaletteIndex>(high_.empty() ? low_[cell]
                                                       : low_[cell] | high_.front()[cell] << 8);
    }
    /// The low byte of each index.
    const ByteGrid& low_bytes() const { return low_; }
    std::size_t weight() const { return sizeof(ByteGrid) * (1 + high_.size()); }
    std::size_t hash() const;
    friend bool operator==(const IndexGrid& a, const IndexGrid& b);

    void set(int cell, PaletteIndex index) {
        low_[cell] = low_byte(index);
        if (needs_high_bytes(index)) high_.front()[cell] = high_byte(index);
    }
    void fill(int first, int count, PaletteIndex index);
    void fill(const TileMask& mask, PaletteIndex index);
    void copy(const IndexGrid& source, int from, int to, int count);
    void reverse(Axis axis);

    TileMask cells_with(PaletteIndex index) const;
    TileMask cells_alike(const IndexGrid& other) const;
    /// The cells whose index is that of the next in reading order. The last one's bit is arbitrary.
    TileMask cells_like_next() const;

    /// Replaces each index with table[index], which must exist.
    IndexGrid translated(std::span<const PaletteIndex> table) const;
    /// Packs the cells of `mask` at the start of the grid.
    IndexGrid gathered(const TileMask& mask) const;
    /// The inverse of gathered(). Cells outside `mask` are 0.
    IndexGrid spread_over(const TileMask& mask) const;

private:
    static std::uint8_t low_byte(PaletteIndex index) { return static_cast<std::uint8_t>(index); }
    static std::uint8_t high_byte(PaletteIndex index) { return low_byte(index >> 8); }
    /// Whether writing `index` must write a high byte too. Allocates `high_` on first need.
    bool needs_high_bytes(PaletteIndex index) {
        if (index > UINT8_MAX) high_.resize(1);
        return !high_.empty();
    }
    const ByteGrid& high_bytes() const;

    ByteGrid low_{};
    /// Empty, or one grid of high bytes. Unlike an optional, it takes no space until then.
    std::vector<ByteGrid> high_;
};

}  // namespace hanji
