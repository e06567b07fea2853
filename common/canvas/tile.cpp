#include "common/canvas/tile.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/base/allocation_watch.hpp"

namespace hanji {
namespace {

/// In a palette longer than this, adding a duplicate is cheaper than searching for the value.
constexpr std::size_t longest_palette_search = 128;
constexpr PaletteIndex unmapped = std::numeric_limits<PaletteIndex>::max();
/// Up to this many cells are compared sooner one by one than by way of their palettes.
constexpr int few_cells = 512;

/// For each of `values`, the first place where `palette` has it, or `unmapped`.
std::vector<PaletteIndex> places_in(std::span<const Cell> palette, std::span<const Cell> values) {
    std::vector<PaletteIndex> places(values.size());
    if (std::min(palette.size(), values.size()) <= longest_palette_search / 2) {
        std::ranges::transform(values, places.begin(), [&](const Cell& value) {
            const auto found = std::ranges::find(palette, value);
            return found == palette.end() ? unmapped
                                          : static_cast<PaletteIndex>(found - palette.begin());
        });
        return places;
    }
    boost::unordered_flat_map<Cell, PaletteIndex, CellHash> first(palette.size());
    for (PaletteIndex index = 0; const Cell& value : palette) first.try_emplace(value, index++);
    std::ranges::transform(values, places.begin(), [&](const Cell& value) {
        const auto found = first.find(value);
        return found == first.end() ? unmapped : found->second;
    });
    return places;
}

TileIndices translated(const TileIndices& indices, const std::vector<PaletteIndex>& table) {
    TileIndices result;
#pragma GCC unroll 8
    for (std::size_t cell = 0; cell < indices.size(); ++cell) result[cell] = table[indices[cell]];
    return result;
}

}  // namespace

/// Finds the values of another tile in this one's palette, and adds each when it is first needed.
class Tile::Translation {
public:
    Translation(const Detail& from, Detail& to)
        : from_(from), to_(to), table_(from.palette.size(), unmapped) {}

    PaletteIndex operator()(int cell) {
        const PaletteIndex index = (*from_.indices)[cell];
        if (table_[index] == unmapped) [[unlikely]] {
            const Cell& value = from_.palette[index];
            table_[index] =
                table_.size() > longest_palette_search ? to_.append(value) : to_.index_of(value);
        }
        return table_[index];
    }

private:
    const Detail& from_;
    Detail& to_;
    std::vector<PaletteIndex> table_;
};

TileIndices& Tile::Detail::edit_indices() {
    if (indices.is_shared()) AllocationWatch::announce(sizeof(TileIndices));
    return indices.edit();
}

PaletteIndex Tile::Detail::index_of(const Cell& cell) {
    const auto searched = std::min(palette.size(), longest_palette_search);
    for (std::size_t index = 0; index < searched; ++index) {
        if (palette[index] == cell) return static_cast<PaletteIndex>(index);
    }
    return append(cell);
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
    for (PaletteIndex& index : edit_indices()) {
        PaletteIndex& place = moved_to[first[index]];
        if (place == unmapped) {
            place = static_cast<PaletteIndex>(kept.size());
            kept.push_back(palette[index]);
        }
        index = place;
    }
    palette = std::move(kept);
    compact_at = 2 * palette.size() + longest_palette_search;
}

Tile::Tile(std::span<const Cell> palette, CopyOnWrite<TileIndices> indices) {
    AllocationWatch::announce(palette.size_bytes());
    detail_ = CopyOnWrite(Detail{{palette.begin(), palette.end()},
                                 2 * palette.size() + longest_palette_search,
                                 std::move(indices)});
}

Tile::Detail& Tile::edit() {
    if (!detail_) {
        static const CopyOnWrite all_first{TileIndices{}};
        detail_ = CopyOnWrite(Detail{{uniform_}, longest_palette_search, all_first});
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
    TileIndices& indices = turned.edit().edit_indices();
    const auto row = [&](int y) { return std::span(&indices[offset({0, y})], tile_side); };
    for (int y = 0; y < tile_side; ++y) {
        if (axis == Axis::across) std::ranges::reverse(row(y));
        if (axis == Axis::down && y < tile_side / 2)
            std::ranges::swap_ranges(row(y), row(tile_side - 1 - y));
    }
    return turned;
}

TileMask Tile::matching(const std::function<bool(const Cell&)>& is_wanted) const {
    if (!detail_) return is_wanted(uniform_) ? TileMask::of(whole_tile) : TileMask{};
    std::vector<PaletteIndex> wanted(detail_->palette.size());
    std::ranges::transform(detail_->palette, wanted.begin(), is_wanted);
    if (std::ranges::count(wanted, 1) == 0) return {};
    return cells_with(translated(*detail_->indices, wanted), 1);
}

bool Tile::may_have_wide_glyphs() const {
    return std::ranges::any_of(palette(), [](const Cell& cell) { return cell.glyph().is_wide(); });
}

std::size_t Tile::weight() const {
    return sizeof(Tile) + (detail_ ? sizeof(TileIndices) + palette().size_bytes() : 0);
}

void Tile::fill(Rect area, const Cell& cell) {
    if (area.empty() || is_all(cell)) return;
    if (area == whole_tile) {
        *this = Tile(cell);
        return;
    }
    Detail& detail = edit();
    const PaletteIndex index = detail.index_of(cell);
    TileIndices& indices = detail.edit_indices();
    for (int y = area.top; y < area.bottom; ++y) {
        std::fill_n(&indices[offset({area.left, y})], area.width(), index);
    }
}

void Tile::fill(const TileMask& mask, const Cell& cell) {
    if (is_all(cell) || mask.empty()) return;
    if (mask.full()) {
        *this = Tile(cell);
        return;
    }
    Detail& detail = edit();
    const PaletteIndex covered = (*detail.indices)[offset(mask.first())];
    if (mask == cells_with(*detail.indices, covered)) {
        detail.palette[covered] = cell;
        return;
    }
    const PaletteIndex index = detail.index_of(cell);
    set_cells(detail.edit_indices(), mask, index);
}

void Tile::copy(const TileMask& mask, const Tile& source) {
    if (source.is_uniform()) return fill(mask, source.uniform_);
    if (is_copy_of(source) || mask.empty()) return;
    // A difference leaves out the cells that agree, and its source is then the whole result.
    if (const TileMask rest = TileMask::of(whole_tile) - mask;
        rest.count() <= few_cells && differences(source, rest).empty()) {
        *this = source;
        return;
    }
    Detail& detail = edit();
    TileIndices& indices = detail.edit_indices();
    Translation translate(*source.detail_, detail);
    mask.for_each([&](Point place) { indices[offset(place)] = translate(offset(place)); });
}

void Tile::copy(const Tile& source, Rect area, Point to) {
    if (source.is_uniform()) return fill(Rect::at(to, area.size()), source.uniform_);
    if (area == whole_tile) {
        *this = source;
        return;
    }
    // Holding a reference keeps the source as it is, even if it is this tile.
    const CopyOnWrite<Detail> from = source.detail_;
    Detail& detail = edit();
    TileIndices& indices = detail.edit_indices();
    Translation translate(*from, detail);
    const int shift = offset(to) - offset(area.origin());
    for (int y = area.top; y < area.bottom; ++y) {
        const int start = offset({area.left, y});
        for (int cell = start; cell < start + area.width(); ++cell)
            indices[cell + shift] = translate(cell);
    }
}

TileMask Tile::equal_to(const Cell& cell) const {
    if (!detail_) return TileMask::of(uniform_ == cell ? whole_tile : Rect{});
    const auto& values = detail_->palette;
    const auto first = std::ranges::find(values, cell);
    if (first == values.end()) return {};
    if (std::find(first + 1, values.end(), cell) != values.end())
        return matching([&](const Cell& value) { return value == cell; });
    return cells_with(*detail_->indices, static_cast<PaletteIndex>(first - values.begin()));
}

TileMask Tile::differences(const Tile& other, const TileMask& mask) const {
    if (is_copy_of(other) || mask.empty()) return {};
    if (!detail_) return mask - other.equal_to(uniform_);
    if (!other.detail_) return mask - equal_to(other.uniform_);
    if (mask.count() > few_cells &&
        std::min(palette().size(), other.palette().size()) <= longest_palette_search) {
        // Both are put in the terms of the shorter palette.
        const auto terms = std::ranges::min({palette(), other.palette()}, {}, std::ranges::size);
        return mask - cells_that_agree(
                          translated(*detail_->indices, places_in(terms, palette())),
                          translated(*other.detail_->indices, places_in(terms, other.palette())));
    }
    TileMask different;
    mask.for_each([&](Point place) {
        if (at(place) != other.at(place)) different.add(place);
    });
    return different;
}

const PaletteIndex* Tile::gather(const TileMask& mask, TileIndices& cells) const {
    const std::vector<PaletteIndex> first = places_in(palette(), palette());
    const bool has_twins =
        !std::ranges::equal(first, std::views::iota(std::size_t{0}, first.size()));
    std::optional<TileIndices> merged;
    if (has_twins) merged = translated(*detail_->indices, first);
    const TileIndices& indices = merged ? *merged : *detail_->indices;
    PaletteIndex* end = cells.data();
    mask.for_each_span(
        [&](Point start, int length) { end = std::copy_n(&indices[offset(start)], length, end); });
    return end;
}

}  // namespace hanji
