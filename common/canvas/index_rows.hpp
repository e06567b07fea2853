#pragma once

#include <array>
#include <cstdint>

#include "common/canvas/tile_mask.hpp"

// The loops over a tile's indices that take a row at a time, with the widest instructions that the
// processor has.
namespace hanji {

/// A place in a tile's palette.
using PaletteIndex = std::uint16_t;
/// One for each cell of a tile, in reading order.
using TileIndices = std::array<PaletteIndex, std::size_t{tile_side} * tile_side>;

enum class Instructions : std::uint8_t { widest, portable };

TileMask cells_with(const TileIndices& indices, PaletteIndex wanted, Instructions chosen = {});
TileMask cells_that_agree(const TileIndices& a, const TileIndices& b, Instructions chosen = {});

void set_cells(TileIndices& indices, const TileMask& mask, PaletteIndex index);

}  // namespace hanji
