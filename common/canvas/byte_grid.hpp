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
/// The cells whose byte in `a` is that of the cell `shift` further on in `b`, which may be 0 or 1.
TileMask bytes_alike(const ByteGrid& a, const ByteGrid& b, int shift, Instructions chosen = {});

/// A table of up to this many bytes is looked up for many cells at once.
inline constexpr std::size_t short_table = 32;
/// Every cell's byte must be a place in the table.
ByteGrid looked_up(const ByteGrid& bytes, std::span<const std::uint8_t> table,
                   Instructions chosen = {});

/// The cells of `mask` become the first ones. The others mean nothing.
ByteGrid gathered_bytes(const ByteGrid& bytes, const TileMask& mask);
/// The first cells become those of `mask`, and the others 0.
ByteGrid spread_bytes(const ByteGrid& bytes, const TileMask& mask);

void set_bytes(ByteGrid& bytes, const TileMask& mask, std::uint8_t value);

}  // namespace hanji
