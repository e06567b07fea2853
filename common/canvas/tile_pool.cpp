#include "common/canvas/tile_pool.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "common/base/allocation_watch.hpp"

namespace hanji {

struct TilePool::Tables {
    // By hash. A new value takes the place of another with its hash. Indices have a table of their
    // own, since tiles that differ only in colour share them.
    boost::unordered_flat_map<std::size_t, CopyOnWrite<IndexGrid>> indices;
    boost::unordered_flat_map<std::size_t, Tile> tiles;
    std::size_t made_until_sweep = 0;

    void sweep() {
        constexpr std::size_t least_between_sweeps = 64;
        erase_if(tiles, [](const auto& known) { return !known.second.detail_.is_shared(); });
        erase_if(indices, [](const auto& known) { return !known.second.is_shared(); });
        made_until_sweep = least_between_sweeps + tiles.size() / 16;
    }
};

TilePool::TilePool() = default;
TilePool::TilePool(TilePool&&) noexcept = default;
TilePool& TilePool::operator=(TilePool&&) noexcept = default;
TilePool::~TilePool() = default;

Tile TilePool::make(std::span<const Cell> palette, const IndexGrid& indices) {
    if (!tables_) tables_ = std::make_unique<Tables>();
    if (tables_->made_until_sweep-- == 0) tables_->sweep();

    std::size_t hash = indices.hash();
    CopyOnWrite<IndexGrid>& shared = tables_->indices[hash];
    if (!shared || *shared != indices) {
        AllocationWatch::announce(indices.weight());
        shared = CopyOnWrite(indices);
    }
    for (const Cell& cell : palette) boost::hash_combine(hash, CellHash()(cell));
    Tile& tile = tables_->tiles[hash];
    if (tile.is_uniform() || !tile.detail_->indices.shares_with(shared) ||
        !std::ranges::equal(tile.palette(), palette))
        tile = Tile(palette, shared);
    return tile;
}

}  // namespace hanji
