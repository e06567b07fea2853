#pragma once

#include <memory>

#include "common/canvas/tile.hpp"

namespace hanji {

/// Makes tiles that share memory with any equal ones that it has made. Copying shares tiles, and
/// this does it again when they are decoded, so that a picture takes no more than it did.
///
/// It soon lets go of the tiles that nobody else holds.
class TilePool {
public:
    TilePool();
    TilePool(TilePool&&) noexcept;
    TilePool& operator=(TilePool&&) noexcept;
    ~TilePool();

    /// Tiles are found to be equal only if their palettes are in the same order.
    Tile make(std::span<const Cell> palette, const IndexGrid& indices);

private:
    struct Tables;

    /// Null until the first tile, since most batches have none.
    std::unique_ptr<Tables> tables_;
};

}  // namespace hanji
