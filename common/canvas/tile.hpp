#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "common/base/copy_on_write.hpp"
#include "common/canvas/cell_finder.hpp"
#include "common/canvas/index_grid.hpp"

namespace hanji {

/// 64×64 cells. A uniform tile is a single value; any other is a palette of its own and an index
/// per cell, shared between copies until one is written. Coordinates are the tile's own.
class Tile {
public:
    Tile() = default;
    explicit Tile(Cell everywhere) : uniform_(std::move(everywhere)) {}

    const Cell& at(Point place) const {
        return detail_ ? detail_->palette[(*detail_->indices)[IndexGrid::number_of(place)]]
                       : uniform_;
    }

    /// Every value that it has, and perhaps others. A value may be there twice.
    std::span<const Cell> palette() const {
        return detail_ ? std::span<const Cell>(detail_->palette) : std::span(&uniform_, 1);
    }
    /// True only if the two are equal. It takes no time, and holds for copies.
    bool is_copy_of(const Tile& other) const {
        return detail_ ? detail_.shares_with(other.detail_) : other.is_all(uniform_);
    }

    /// True only if all cells are equal. It may be false although they are.
    bool is_uniform() const { return !detail_; }
    bool is_all(const Cell& cell) const { return !detail_ && uniform_ == cell; }
    /// The value that all cells of `mask` share, if they do. The mask must not be empty.
    std::optional<Cell> only_value(const TileMask& mask) const;
    /// Whether a cell may be half of a wide glyph.
    bool may_have_wide_glyphs() const;
    /// Roughly the memory that this tile keeps alive.
    std::size_t weight() const;

    void set(Point place, const Cell& cell) {
        // Most single cells take a value that the tile has, and need neither a copy nor a search.
        if (detail_ && !detail_.is_shared() && !detail_->indices.is_shared()) {
            const std::size_t index = detail_->finder.guess(cell);
            if (index < detail_->palette.size() && detail_->palette[index] == cell) [[likely]] {
                return detail_.edit().indices.edit().set(IndexGrid::number_of(place),
                                                         static_cast<PaletteIndex>(index));
            }
        }
        set_slowly(place, cell);
    }
    void fill(Rect area, const Cell& cell);
    void fill(const TileMask& mask, const Cell& cell);
    /// Takes the cells of `mask` from the same places of `source`.
    void copy(const TileMask& mask, const Tile& source);
    /// Takes the cells of `area` in `source`, and puts them at `to`.
    void copy(const Tile& source, Rect area, Point to);

    /// The tile with each value changed. Its cost is that of the values, not of the cells.
    Tile transformed(const std::function<Cell(const Cell&)>& change) const;
    /// The tile with the order of its cells reversed along that axis.
    Tile reversed(Axis axis) const;

    TileMask equal_to(const Cell& cell) const;
    TileMask matching(const std::function<bool(const Cell&)>& is_wanted) const;
    /// The cells of `mask` in which the two tiles differ.
    TileMask differences(const Tile& other, const TileMask& mask) const;

    /// The longest runs of equal cells among some of a tile's, in reading order.
    struct Runs {
        /// Those cells, gathered, and with one index for equal values.
        IndexGrid cells;
        /// Those of them that are the last of a run.
        TileMask ends;

        /// Calls `visit(PaletteIndex, int count)` for each.
        template <class Visit>
        void for_each(Visit visit) const {
            int first = 0;
            ends.for_each([&](Point end) {
                const int next = IndexGrid::number_of(end) + 1;
                visit(cells[first], next - first);
                first = next;
            });
        }
    };
    /// The tile must not be uniform, nor the mask empty.
    Runs runs_of(const TileMask& mask) const;

    /// As Runs::for_each(), for any tile and mask.
    template <class Visit>
    void for_each_run(const TileMask& mask, Visit visit) const {
        if (mask.empty()) return;
        if (!detail_) return visit(PaletteIndex{0}, mask.count());
        runs_of(mask).for_each(visit);
    }

private:
    friend class TilePool;

    struct Detail {
        /// May hold unused and repeated values, until it is compacted.
        std::vector<Cell> palette;
        std::size_t compact_at = 0;
        /// Shared on their own, since a flood often changes only the palette.
        CopyOnWrite<IndexGrid> indices;
        CellFinder finder;

        IndexGrid& edit_indices();
        PaletteIndex index_of(const Cell& cell);
        PaletteIndex append(const Cell& cell);
        void compact();
    };

    Tile(std::span<const Cell> palette, CopyOnWrite<IndexGrid> indices);

    Detail& edit();
    void set_slowly(Point place, const Cell& cell);
    /// Copies the cells of `mask`, moved by `shift`. `count` is the number of those cells.
    void copy_shifted(const Tile& source, const TileMask& mask, std::int64_t count, Point shift);

    Cell uniform_;
    CopyOnWrite<Detail> detail_;
};

}  // namespace hanji
