#include "common/canvas/tile.hpp"

#include <algorithm>
#include <limits>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/base/allocation_watch.hpp"

namespace hanji {
namespace {

constexpr PaletteIndex unmapped = std::numeric_limits<PaletteIndex>::max();
/// Up to this many cells, handling each is faster than a pass over the whole tile.
constexpr int few_cells = 128;
/// A palette may gain this many values between two compactions, besides doubling.
constexpr std::size_t spare_values = 128;

/// For each of `values`, the first place where `palette` has it, or else the palette's size.
std::vector<PaletteIndex> places_in(std::span<const Cell> palette, std::span<const Cell> values) {
    std::vector<PaletteIndex> places(values.size());
    if (palette.size() <= CellFinder::longest_list) {
        CellFinder finder(palette);
        std::ranges::transform(values, places.begin(), [&](const Cell& value) {
            return static_cast<PaletteIndex>(finder.find(palette, value));
        });
        return places;
    }
    boost::unordered_flat_map<Cell, PaletteIndex, CellHash> first(palette.size());
    for (PaletteIndex index = 0; const Cell& value : palette) first.try_emplace(value, index++);
    std::ranges::transform(values, places.begin(), [&](const Cell& value) {
        const auto found = first.find(value);
        return found == first.end() ? static_cast<PaletteIndex>(palette.size()) : found->second;
    });
    return places;
}

}  // namespace

IndexGrid& Tile::Detail::edit_indices() {
    if (indices.is_shared()) AllocationWatch::announce(indices->weight());
    return indices.edit();
}

PaletteIndex Tile::Detail::index_of(const Cell& cell) {
    const std::size_t index = finder.find(palette, cell);
    return index < palette.size() ? static_cast<PaletteIndex>(index) : append(cell);
}

PaletteIndex Tile::Detail::append(const Cell& cell) {
    if (palette.size() == palette.capacity())
        AllocationWatch::announce(palette.size() * sizeof(Cell));
    palette.push_back(cell);
    return static_cast<PaletteIndex>(palette.size() - 1);
}

void Tile::Detail::compact() {
    const std::vector<PaletteIndex> first = places_in(palette, palette);
    std::vector<Cell> kept;
    std::vector<PaletteIndex> moved_to(palette.size(), unmapped);
    IndexGrid moved;
    for (int cell = 0; cell < cells_per_tile; ++cell) {
        const PaletteIndex index = first[(*indices)[cell]];
        if (moved_to[index] == unmapped) {
            moved_to[index] = static_cast<PaletteIndex>(kept.size());
            kept.push_back(palette[index]);
        }
        moved.set(cell, moved_to[index]);
    }
    edit_indices() = std::move(moved);
    palette = std::move(kept);
    compact_at = 2 * palette.size() + spare_values;
}

Tile::Tile(std::span<const Cell> palette, CopyOnWrite<IndexGrid> indices) {
    AllocationWatch::announce(palette.size_bytes());
    detail_ = CopyOnWrite(Detail{{palette.begin(), palette.end()},
                                 2 * palette.size() + spare_values,
                                 std::move(indices),
                                 CellFinder(palette)});
}

Tile::Detail& Tile::edit() {
    if (!detail_) {
        static const CopyOnWrite all_first{IndexGrid()};
        detail_ = CopyOnWrite(Detail{{uniform_}, spare_values, all_first});
    }
    if (detail_.is_shared()) AllocationWatch::announce(palette().size_bytes());
    Detail& detail = detail_.edit();
    if (detail.palette.size() > detail.compact_at) detail.compact();
    return detail;
}

std::optional<Cell> Tile::only_value(const TileMask& mask) const {
    if (!detail_) return uniform_;
    const Cell& first = at(mask.first());
    if (!(mask - equal_to(first)).empty()) return std::nullopt;
    return first;
}

Tile Tile::transformed(const std::function<Cell(const Cell&)>& change) const {
    if (!detail_) return Tile(change(uniform_));
    Tile changed = *this;
    for (Cell& cell : changed.edit().palette) cell = change(cell);
    return changed;
}

Tile Tile::reversed(Axis axis) const {
    if (!detail_) return *this;
    Tile turned = *this;
    turned.edit().edit_indices().reverse(axis);
    return turned;
}

TileMask Tile::matching(const std::function<bool(const Cell&)>& is_wanted) const {
    if (!detail_) return is_wanted(uniform_) ? TileMask::of(whole_tile) : TileMask{};
    std::vector<PaletteIndex> wanted(detail_->palette.size());
    std::ranges::transform(detail_->palette, wanted.begin(), is_wanted);
    if (std::ranges::count(wanted, 1) == 0) return {};
    return detail_->indices->translated(wanted).cells_with(1);
}

bool Tile::may_have_wide_glyphs() const {
    return std::ranges::any_of(palette(), [](const Cell& cell) { return cell.glyph().is_wide(); });
}

std::size_t Tile::weight() const {
    return sizeof(Tile) + (detail_ ? detail_->indices->weight() + palette().size_bytes() : 0);
}

void Tile::set_slowly(Point place, const Cell& cell) {
    if (is_all(cell)) return;
    Detail& detail = edit();
    const PaletteIndex index = detail.index_of(cell);
    detail.edit_indices().set(IndexGrid::number_of(place), index);
}

void Tile::fill(Rect area, const Cell& cell) {
    if (area.empty() || is_all(cell)) return;
    if (area == whole_tile) {
        *this = Tile(cell);
        return;
    }
    Detail& detail = edit();
    const PaletteIndex index = detail.index_of(cell);
    IndexGrid& indices = detail.edit_indices();
    for (int y = area.top; y < area.bottom; ++y)
        indices.fill(IndexGrid::number_of({area.left, y}), area.width(), index);
}

void Tile::fill(const TileMask& mask, const Cell& cell) {
    if (is_all(cell) || mask.empty()) return;
    if (mask.full()) {
        *this = Tile(cell);
        return;
    }
    Detail& detail = edit();
    const PaletteIndex covered = (*detail.indices)[IndexGrid::number_of(mask.first())];
    if (mask == detail.indices->cells_with(covered)) {
        detail.palette[covered] = cell;
        return;
    }
    const PaletteIndex index = detail.index_of(cell);
    detail.edit_indices().fill(mask, index);
}

void Tile::copy(const TileMask& mask, const Tile& source) {
    if (source.is_uniform()) return fill(mask, source.uniform_);
    if (is_copy_of(source) || mask.empty()) return;
    // If the cells outside the mask agree already, as in a diff of two canvases, share the source.
    const int count = mask.count();
    if (count > cells_per_tile / 2 &&
        differences(source, TileMask::of(whole_tile) - mask).empty()) {
        *this = source;
        return;
    }
    copy_shifted(source, mask, count, {});
}

void Tile::copy(const Tile& source, Rect area, Point to) {
    if (source.is_uniform()) return fill(Rect::at(to, area.size()), source.uniform_);
    if (area == whole_tile) {
        *this = source;
        return;
    }
    copy_shifted(source, TileMask::of(area), area.area(), to - area.origin());
}

void Tile::copy_shifted(const Tile& source, const TileMask& mask, std::int64_t count, Point shift) {
    // Holding a reference keeps the source as it is, even if it is this tile.
    const CopyOnWrite<Detail> from = source.detail_;
    Detail& to = edit();
    IndexGrid& indices = to.edit_indices();
    std::vector<PaletteIndex> table(from->palette.size(), unmapped);
    if (count > few_cells && table.size() <= short_table) {
        std::ranges::transform(from->palette, table.begin(),
                               [&](const Cell& value) { return to.index_of(value); });
        const IndexGrid translated = from->indices->translated(table);
        return mask.for_each_span([&](Point first, int length) {
            indices.copy(translated, IndexGrid::number_of(first),
                         IndexGrid::number_of(first + shift), length);
        });
    }
    mask.for_each([&](Point place) {
        const PaletteIndex index = (*from->indices)[IndexGrid::number_of(place)];
        if (table[index] == unmapped) {
            const Cell& value = from->palette[index];
            table[index] =
                table.size() > CellFinder::longest_list ? to.append(value) : to.index_of(value);
        }
        indices.set(IndexGrid::number_of(place + shift), table[index]);
    });
}

TileMask Tile::equal_to(const Cell& cell) const {
    if (!detail_) return TileMask::of(uniform_ == cell ? whole_tile : Rect{});
    const auto& values = detail_->palette;
    const auto first = std::ranges::find(values, cell);
    if (first == values.end()) return {};
    if (std::find(first + 1, values.end(), cell) != values.end())
        return matching([&](const Cell& value) { return value == cell; });
    return detail_->indices->cells_with(static_cast<PaletteIndex>(first - values.begin()));
}

TileMask Tile::differences(const Tile& other, const TileMask& mask) const {
    if (is_copy_of(other) || mask.empty()) return {};
    if (!detail_) return mask - other.equal_to(uniform_);
    if (!other.detail_) return mask - equal_to(other.uniform_);
    if (mask.count() > few_cells &&
        std::min(palette().size(), other.palette().size()) <= CellFinder::longest_list) {
        // Translate both to indices into the shorter palette, which can be compared as numbers.
        const auto terms = std::ranges::min({palette(), other.palette()}, {}, std::ranges::size);
        const auto in_terms = [&](const Tile& tile) {
            return tile.detail_->indices->translated(places_in(terms, tile.palette()));
        };
        return mask - in_terms(*this).cells_alike(in_terms(other));
    }
    TileMask different;
    mask.for_each([&](Point place) {
        if (at(place) != other.at(place)) different.add(place);
    });
    return different;
}

Tile::Runs Tile::runs_of(const TileMask& mask) const {
    const int count = mask.count();
    Runs runs{detail_->indices->translated(places_in(palette(), palette()))};
    if (count < cells_per_tile) runs.cells = runs.cells.gathered(mask);
    const Point last{(count - 1) % tile_side, (count - 1) / tile_side};
    runs.ends.add(Rect::of({tile_side, last.y}));
    runs.ends.add(Rect::at({0, last.y}, {last.x, 1}));
    runs.ends -= runs.cells.cells_like_next();
    runs.ends.add(last);
    return runs;
}

}  // namespace hanji
