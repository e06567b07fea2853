#include "common/canvas/tile.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace hanji {
namespace {

/// In a palette longer than this, adding a duplicate is cheaper than searching for the value.
constexpr std::size_t longest_palette_search = 128;
constexpr std::uint16_t unmapped = std::numeric_limits<std::uint16_t>::max();

/// A bit for each of 16 indices that is `wanted`.
TileMask::Row matches_of_16(const std::uint16_t* indices, std::uint16_t wanted) {
#ifdef __SSE2__
    const auto* halves = reinterpret_cast<const __m128i*>(indices);
    const __m128i repeated = _mm_set1_epi16(static_cast<short>(wanted));
    return _mm_movemask_epi8(
        _mm_packs_epi16(_mm_cmpeq_epi16(_mm_loadu_si128(halves), repeated),
                        _mm_cmpeq_epi16(_mm_loadu_si128(halves + 1), repeated)));
#else
    TileMask::Row bits = 0;
    for (int x = 0; x < 16; ++x) bits |= TileMask::Row{indices[x] == wanted} << x;
    return bits;
#endif
}

/// The cells that have the index `wanted`.
TileMask mask_of(const std::uint16_t* indices, std::uint16_t wanted) {
    TileMask mask;
    for (TileMask::Row& row : mask.rows) {
#pragma GCC unroll 4
        for (int x = 0; x < tile_side; x += 16, indices += 16)
            row |= matches_of_16(indices, wanted) << x;
    }
    return mask;
}

/// Sets the indices of one row whose bits are set, 16 at a time.
void set_where(std::uint16_t* indices, TileMask::Row bits, std::uint16_t index) {
    constexpr std::array<std::uint16_t, 16> bit_of = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                      0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                      0x1000, 0x2000, 0x4000, 0x8000};
    for (; bits != 0; bits >>= bit_of.size(), indices += bit_of.size()) {
        const auto part = static_cast<std::uint16_t>(bits);
        for (std::size_t x = 0; x < bit_of.size(); ++x) {
            const std::uint16_t chosen = (part & bit_of[x]) != 0 ? 0xFFFF : 0;
            indices[x] ^= (indices[x] ^ index) & chosen;
        }
    }
}

}  // namespace

Tile::Index Tile::Detail::index_of(const Cell& cell) {
    const auto searched = std::min(palette.size(), longest_palette_search);
    for (std::size_t index = 0; index < searched; ++index) {
        if (palette[index] == cell) return static_cast<Index>(index);
    }
    palette.push_back(cell);
    return static_cast<Index>(palette.size() - 1);
}

void Tile::Detail::compact() {
    std::vector<Cell> kept;
    std::unordered_map<Cell, Index, CellHash> places;
    std::vector<Index> moved_to(palette.size(), unmapped);
    for (Index& index : indices.edit()) {
        if (moved_to[index] == unmapped) {
            const auto [place, is_new] =
                places.try_emplace(palette[index], static_cast<Index>(kept.size()));
            if (is_new) kept.push_back(palette[index]);
            moved_to[index] = place->second;
        }
        index = moved_to[index];
    }
    palette = std::move(kept);
    compact_at = 2 * palette.size() + longest_palette_search;
}

Tile::Detail& Tile::edit() {
    if (!detail_) detail_ = CopyOnWrite(Detail{{uniform_}, longest_palette_search});
    Detail& detail = detail_.edit();
    if (detail.palette.size() > detail.compact_at) detail.compact();
    return detail;
}

Tile Tile::from_runs(const TileMask& mask, std::span<const Run> runs) {
    Tile tile(*runs.front().cell);
    if (runs.size() == 1) return tile;
    Detail& detail = tile.edit();
    std::unordered_map<const Cell*, Index> indices{{runs.front().cell, 0}};
    Indices& cells = detail.indices.edit();
    auto next = runs.begin();
    Index index = 0;
    int left = 0;
    mask.for_each([&](Point place) {
        if (left == 0) {
            const auto [known, is_new] =
                indices.try_emplace(next->cell, static_cast<Index>(detail.palette.size()));
            if (is_new) detail.palette.push_back(*next->cell);
            index = known->second;
            left = (next++)->count;
        }
        cells[offset(place)] = index;
        --left;
    });
    return tile;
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
    for (Cell& cell : changed.detail_.edit().palette) cell = change(cell);
    return changed;
}

TileMask Tile::matching(const std::function<bool(const Cell&)>& is_wanted) const {
    if (!detail_) return is_wanted(uniform_) ? TileMask::of(whole_tile) : TileMask{};
    std::vector<TileMask::Row> wanted(detail_->palette.size());
    std::ranges::transform(detail_->palette, wanted.begin(), is_wanted);
    TileMask mask;
    if (std::ranges::count(wanted, 1U) == 0) return mask;
    for_each_point(whole_tile, [&](Point at) {
        mask.rows[at.y] |= wanted[(*detail_->indices)[offset(at)]] << at.x;
    });
    return mask;
}

bool Tile::may_have_wide_glyphs() const {
    const auto is_wide = [](const Cell& cell) { return cell.glyph().is_wide(); };
    return detail_ ? std::ranges::any_of(detail_->palette, is_wide) : is_wide(uniform_);
}

std::size_t Tile::weight() const {
    return sizeof(Tile) + (detail_ ? sizeof(Indices) + detail_->palette.size() * sizeof(Cell) : 0);
}

void Tile::fill(Rect area, const Cell& cell) {
    if (area.empty() || is_all(cell)) return;
    if (area == whole_tile) {
        *this = Tile(cell);
        return;
    }
    Detail& detail = edit();
    const Index index = detail.index_of(cell);
    Indices& indices = detail.indices.edit();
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
    const Index covered = (*detail.indices)[offset(mask.first())];
    if (mask == mask_of(detail.indices->data(), covered)) {
        detail.palette[covered] = cell;
        return;
    }
    const Index index = detail.index_of(cell);
    Indices& indices = detail.indices.edit();
    for (int y = 0; y < tile_side; ++y) set_where(&indices[offset({0, y})], mask.rows[y], index);
}

void Tile::copy(const TileMask& mask, const Tile& source) {
    if (source.is_uniform()) {
        fill(mask, source.uniform_);
    } else if (mask.full()) {
        *this = source;
    } else if (!detail_.shares_with(source.detail_) && !mask.empty()) {
        copy_shifted(mask, source, {});
    }
}

void Tile::copy(const Tile& source, Rect area, Point to) {
    if (source.is_uniform()) {
        fill(Rect::at(to, area.size()), source.uniform_);
    } else if (area == whole_tile) {
        *this = source;
    } else {
        copy_shifted(TileMask::of(area), source, to - area.origin());
    }
}

void Tile::copy_shifted(const TileMask& mask, const Tile& source, Point shift) {
    // Holding a reference keeps the source as it is, even if it is this tile.
    const CopyOnWrite<Detail> from = source.detail_;
    Detail& to = edit();
    Indices& indices = to.indices.edit();
    std::vector<Index> translated(from->palette.size(), unmapped);
    mask.for_each([&](Point place) {
        const Index index = (*from->indices)[offset(place)];
        if (translated[index] == unmapped) translated[index] = to.index_of(from->palette[index]);
        indices[offset(place + shift)] = translated[index];
    });
}

TileMask Tile::equal_to(const Cell& cell) const {
    if (!detail_) return TileMask::of(uniform_ == cell ? whole_tile : Rect{});
    const auto& palette = detail_->palette;
    TileMask equal;
    const auto twins = std::ranges::count(palette, cell);
    if (twins == 1) {
        const auto index = std::ranges::find(palette, cell) - palette.begin();
        equal = mask_of(detail_->indices->data(), static_cast<Index>(index));
    } else if (twins > 1) {
        for_each_point(whole_tile, [&](Point place) {
            if (at(place) == cell) equal.add(place);
        });
    }
    return equal;
}

TileMask Tile::differences(const Tile& other, const TileMask& mask) const {
    if (!detail_) return mask - other.equal_to(uniform_);
    if (!other.detail_) return mask - equal_to(other.uniform_);
    TileMask different;
    if (detail_.shares_with(other.detail_)) return different;
    mask.for_each([&](Point place) {
        if (at(place) != other.at(place)) different.add(place);
    });
    return different;
}

void Tile::for_each_run(const TileMask& mask,
                        const std::function<void(const Cell&, int)>& visit) const {
    if (!detail_) {
        if (!mask.empty()) visit(uniform_, mask.count());
        return;
    }
    const Cell* current = nullptr;
    int count = 0;
    mask.for_each([&](Point place) {
        const Cell* cell = &at(place);
        if (current != nullptr && cell != current && *cell != *current) {
            visit(*current, std::exchange(count, 0));
        }
        current = cell;
        ++count;
    });
    if (current != nullptr) visit(*current, count);
}

}  // namespace hanji
