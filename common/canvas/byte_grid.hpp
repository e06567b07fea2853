#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "common/canvas/tile_mask.hpp"

// Loops over a byte for each cell of a tile. They use the widest instructions that the processor
// has, and the tests can ask for those that every processor has.
namespace hanji {

inline constexpr int cells_per_tile = tile_side * tile_side;
/// In reading order. The bytes after the last cell mean nothing, and let a loop overshoot.
using ByteGrid = std::array<std::uint8_t, cells_per_tile + tile_side>;

enum class Instructions : std::uint8_t { widest, portable };

TileMask bytes_equal_to(const ByteGrid& bytes, std::uint8_t wanted, Instructions chosen = {});
/// The cells n for which a[n] equals b[n + shift]. `shift` is 0 or 1.
TileMask bytes_alike(const ByteGrid& a, const ByteGrid& b, int shift, Instructions chosen = {});

/// A table of up to this many bytes is looked up for many cells at once.
inline constexpr std::size_t short_table = 32;
/// Replaces each cell's byte with table[byte], which must exist.
ByteGrid looked_up(const ByteGrid& bytes, std::span<const std::uint8_t> table,
                   Instructions chosen = {});

/// Packs the cells of `mask` at the start of the grid. The bytes after them are arbitrary.
ByteGrid gathered_bytes(const ByteGrid& bytes, const TileMask& mask);
/// The inverse of gathered_bytes(). Cells outside `mask` are 0.
ByteGrid spread_bytes(const ByteGrid& bytes, const TileMask& mask);

void set_bytes(ByteGrid& bytes, const TileMask& mask, std::uint8_t value);

}  // namespace hanji
