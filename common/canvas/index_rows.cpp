#include "common/canvas/index_rows.hpp"

#include <boost/endian/conversion.hpp>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace hanji {
namespace {

using Row = TileMask::Row;

// Each of these compares the rows of `a` with those of `b`, which lie `step` indices apart. With a
// step of 0, every row is compared with the same one.

TileMask compare_portably(const PaletteIndex* a, const PaletteIndex* b, int step) {
    TileMask equal;
    for (Row& row : equal.rows) {
        // Compilers turn this into vector instructions, which they do not for a bit at a time.
        std::array<std::uint8_t, tile_side> flags{};
        for (int x = 0; x < tile_side; ++x) flags[x] = a[x] == b[x] ? 1 : 0;
        for (int x = 0; x < tile_side; x += 8) {
            // The product has the low bit of each byte in its top byte.
            constexpr Row gathering = 0x0102040810204080;
            row |= (boost::endian::load_little_u64(&flags[x]) * gathering >> 56) << x;
        }
        a += tile_side;
        b += step;
    }
    return equal;
}

#ifdef __x86_64__
[[gnu::target("avx2")]] Row compare_32(const PaletteIndex* a, const PaletteIndex* b) {
    const auto* left = reinterpret_cast<const __m256i*>(a);
    const auto* right = reinterpret_cast<const __m256i*>(b);
    const __m256i packed = _mm256_packs_epi16(
        _mm256_cmpeq_epi16(_mm256_loadu_si256(left), _mm256_loadu_si256(right)),
        _mm256_cmpeq_epi16(_mm256_loadu_si256(left + 1), _mm256_loadu_si256(right + 1)));
    // Packing works within each half, which leaves the two middle quarters swapped.
    return static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0b11'01'10'00)));
}

[[gnu::target("avx2")]] TileMask compare_by_avx2(const PaletteIndex* a, const PaletteIndex* b,
                                                 int step) {
    TileMask equal;
    for (Row& row : equal.rows) {
        row = compare_32(a, b) | compare_32(a + 32, b + 32) << 32;
        a += tile_side;
        b += step;
    }
    return equal;
}
#endif

TileMask compare(const PaletteIndex* a, const PaletteIndex* b, int step,
                 [[maybe_unused]] Instructions chosen) {
#ifdef __x86_64__
    if (chosen == Instructions::widest && __builtin_cpu_supports("avx2"))
        return compare_by_avx2(a, b, step);
#endif
    return compare_portably(a, b, step);
}

}  // namespace

TileMask cells_with(const TileIndices& indices, PaletteIndex wanted, Instructions chosen) {
    std::array<PaletteIndex, tile_side> row{};
    row.fill(wanted);
    return compare(indices.data(), row.data(), 0, chosen);
}

TileMask cells_that_agree(const TileIndices& a, const TileIndices& b, Instructions chosen) {
    return compare(a.data(), b.data(), tile_side, chosen);
}

void set_cells(TileIndices& indices, const TileMask& mask, PaletteIndex index) {
    constexpr std::array<std::uint16_t, 16> bit_of = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                      0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                      0x1000, 0x2000, 0x4000, 0x8000};
    for (int y = 0; y < tile_side; ++y) {
        PaletteIndex* cells = &indices[static_cast<std::size_t>(y) * tile_side];
        for (Row bits = mask.rows[y]; bits != 0; bits >>= bit_of.size(), cells += bit_of.size()) {
            const auto part = static_cast<std::uint16_t>(bits);
            for (std::size_t x = 0; x < bit_of.size(); ++x) {
                const std::uint16_t chosen = (part & bit_of[x]) != 0 ? 0xFFFF : 0;
                cells[x] ^= (cells[x] ^ index) & chosen;
            }
        }
    }
}

}  // namespace hanji
