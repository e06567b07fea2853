#include "common/canvas/index_grid.hpp"

#include <cstring>

#include <boost/endian/conversion.hpp>
#include <xxhash.h>

namespace hanji {
namespace {

void reverse_row(std::uint8_t* row) {
    using namespace boost::endian;
    for (std::uint8_t* end = row + tile_side - 8; row < end; row += 8, end -= 8) {
        const std::uint64_t first = load_big_u64(row);
        store_little_u64(row, load_big_u64(end));
        store_little_u64(end, first);
    }
}

void reverse_bytes(ByteGrid& bytes, Axis axis) {
    const auto row = [&](int y) {
        return std::span(&bytes[IndexGrid::number_of({0, y})], tile_side);
    };
    for (int y = 0; y < tile_side; ++y) {
        if (axis == Axis::across) reverse_row(row(y).data());
        if (axis == Axis::down && y < tile_side / 2)
            std::ranges::swap_ranges(row(y), row(tile_side - 1 - y));
    }
}

}  // namespace

const ByteGrid& IndexGrid::high_bytes() const {
    static constexpr ByteGrid zeros{};
    return high_.empty() ? zeros : high_.front();
}

std::size_t IndexGrid::hash() const {
    const auto low = XXH3_64bits(low_.data(), cells_per_tile);
    return high_.empty() ? low : XXH3_64bits_withSeed(high_.front().data(), cells_per_tile, low);
}

bool operator==(const IndexGrid& a, const IndexGrid& b) {
    return a.cells_alike(b).full();
}

void IndexGrid::fill(int first, int count, PaletteIndex index) {
    std::memset(&low_[first], low_byte(index), count);
    if (needs_high_bytes(index)) std::memset(&high_.front()[first], high_byte(index), count);
}

void IndexGrid::fill(const TileMask& mask, PaletteIndex index) {
    set_bytes(low_, mask, low_byte(index));
    if (needs_high_bytes(index)) set_bytes(high_.front(), mask, high_byte(index));
}

void IndexGrid::copy(const IndexGrid& source, int from, int to, int count) {
    std::memcpy(&low_[to], &source.low_[from], count);
    if (high_.empty() && source.high_.empty()) return;
    high_.resize(1);
    std::memcpy(&high_.front()[to], &source.high_bytes()[from], count);
}

void IndexGrid::reverse(Axis axis) {
    reverse_bytes(low_, axis);
    for (ByteGrid& high : high_) reverse_bytes(high, axis);
}

TileMask IndexGrid::cells_with(PaletteIndex index) const {
    TileMask cells = bytes_equal_to(low_, low_byte(index));
    if (!high_.empty() || index > UINT8_MAX)
        cells &= bytes_equal_to(high_bytes(), high_byte(index));
    return cells;
}

TileMask IndexGrid::cells_alike(const IndexGrid& other) const {
    TileMask cells = bytes_alike(low_, other.low_, 0);
    if (!high_.empty() || !other.high_.empty())
        cells &= bytes_alike(high_bytes(), other.high_bytes(), 0);
    return cells;
}

TileMask IndexGrid::cells_like_next() const {
    TileMask cells = bytes_alike(low_, low_, 1);
    for (const ByteGrid& high : high_) cells &= bytes_alike(high, high, 1);
    return cells;
}

IndexGrid IndexGrid::translated(std::span<const PaletteIndex> table) const {
    IndexGrid result;
    if (high_.empty() && std::ranges::max(table) <= UINT8_MAX) {
        result.low_ = looked_up(low_, std::vector<std::uint8_t>(table.begin(), table.end()));
    } else {
        for (int cell = 0; cell < cells_per_tile; ++cell) result.set(cell, table[(*this)[cell]]);
    }
    return result;
}

IndexGrid IndexGrid::gathered(const TileMask& mask) const {
    IndexGrid result(gathered_bytes(low_, mask));
    for (const ByteGrid& high : high_) result.high_.push_back(gathered_bytes(high, mask));
    return result;
}

IndexGrid IndexGrid::spread_over(const TileMask& mask) const {
    IndexGrid result(spread_bytes(low_, mask));
    for (const ByteGrid& high : high_) result.high_.push_back(spread_bytes(high, mask));
    return result;
}

}  // namespace hanji
