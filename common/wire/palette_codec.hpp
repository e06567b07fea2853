#pragma once

#include <span>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/canvas/tile_pool.hpp"
#include "common/wire/cell_codec.hpp"

// A message lists each of its cells once, in its palette, and then names them by their numbers.
namespace hanji {

using PaletteField = google::protobuf::RepeatedPtrField<proto::Cell>;

/// The numbers of the stencil's runs, as varints.
std::string runs_of(const proto::Stencil& message);

/// Numbers cells, adding each to a message's palette when it is first used.
class PaletteWriter {
public:
    explicit PaletteWriter(PaletteField& palette) : palette_(&palette) {}

    std::uint32_t index_of(const Cell& cell);
    /// Gives the message the runs of those cells.
    void write_runs(const Tile& cells, const TileMask& mask, proto::Stencil& message);

    /// The palette goes on in a message that is to be merged with the last. Returns the least
    /// number that will be used from now on, which rises to keep the memory of both ends small.
    std::uint32_t continue_in(PaletteField& palette);

private:
    std::string encode_runs(const Tile& cells, const TileMask& mask);
    /// Gives each of `count` cells a run of its own. Nothing unless each number is one byte.
    std::optional<std::string> encode_one_cell_runs(std::span<const Cell> palette,
                                                    const IndexGrid& cells, int count);

    PaletteField* palette_;
    boost::unordered_flat_map<Cell, std::uint32_t, CellHash> indices_;
    std::uint32_t first_ = 0;
    /// The last stencil that it wrote, since copies of a tile often follow one another.
    Stencil last_;
    std::string last_runs_;
};

/// Turns a palette's numbers back into cells and tiles.
class PaletteReader {
public:
    explicit PaletteReader(TilePool& pool) : pool_(&pool) {}

    /// Appends cells. If `least` has changed, it first forgets all, and these count from there.
    Result<> add(const PaletteField& palette, std::uint32_t least = 0);
    void clear();

    /// Null if there is no such number.
    const Cell* find(std::uint32_t index) const {
        return index - first_ < cells_.size() ? &cells_[index - first_] : nullptr;
    }
    /// The tile that has the message's runs in the cells of `mask`.
    Result<Tile> read_runs(const proto::Stencil& message, const TileMask& mask);

private:
    /// Lists `count` cells by their places in `used_`.
    Result<IndexGrid> unpack(std::string_view runs, int count);
    /// A fast path of unpack(). Nothing unless each run is one cell, and its number one byte.
    std::optional<IndexGrid> unpack_one_cell_runs(std::string_view runs, int count);
    void forget_used();

    TilePool* pool_;
    std::vector<Cell> cells_;
    std::uint32_t first_ = 0;
    /// The palette of the tile being read, as indices into `cells_`.
    std::vector<std::uint32_t> used_;
    /// For each of `cells_`, its place in `used_` plus 1, or 0 if it is not there.
    std::vector<PaletteIndex> places_;
    Stencil last_;
    std::string last_runs_;
};

}  // namespace hanji
