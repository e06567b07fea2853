#include "common/canvas/byte_grid.hpp"

#include <cstring>

#include <boost/endian/conversion.hpp>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace hanji {
namespace {

using Byte = std::uint8_t;
using Row = TileMask::Row;

// The two kinds of `compare` take the rows of `a`, and those of `b`, which lie `step` bytes apart.
// With a step of 0, every row is compared with the same one.

namespace portable {

TileMask compare(const Byte* a, const Byte* b, int step) {
    TileMask equal;
    for (Row& row : equal.rows) {
        // Compilers turn this into vector instructions, which they do not for a bit at a time.
        std::array<Byte, tile_side> flags{};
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

ByteGrid look_up(const ByteGrid& bytes, std::span<const Byte> table) {
    ByteGrid result{};
    for (int cell = 0; cell < cells_per_tile; ++cell) result[cell] = table[bytes[cell]];
    return result;
}

}  // namespace portable

#ifdef __x86_64__
namespace avx2 {

constexpr int width = 32;

bool is_chosen(Instructions chosen) {
    return chosen == Instructions::widest && __builtin_cpu_supports("avx2");
}

[[gnu::target("avx2")]] __m256i load(const Byte* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

[[gnu::target("avx2")]] Row compare_half_row(const Byte* a, const Byte* b) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(a), load(b))));
}

[[gnu::target("avx2")]] TileMask compare(const Byte* a, const Byte* b, int step) {
    TileMask equal;
    for (Row& row : equal.rows) {
        row = compare_half_row(a, b) | compare_half_row(a + width, b + width) << width;
        a += tile_side;
        b += step;
    }
    return equal;
}

[[gnu::target("avx2")]] ByteGrid look_up(const ByteGrid& bytes, std::span<const Byte> table) {
    std::array<Byte, short_table> padded{};
    std::ranges::copy(table, padded.begin());
    // A shuffle looks among 16 bytes, so each half of the table has one.
    const __m256i both = load(padded.data());
    const __m256i first = _mm256_permute2x128_si256(both, both, 0x00);
    const __m256i second = _mm256_permute2x128_si256(both, both, 0x11);
    ByteGrid result{};
    for (int cell = 0; cell < cells_per_tile; cell += width) {
        const __m256i places = load(&bytes[cell]);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(&result[cell]),
                            _mm256_blendv_epi8(_mm256_shuffle_epi8(first, places),
                                               _mm256_shuffle_epi8(second, places),
                                               _mm256_cmpgt_epi8(places, _mm256_set1_epi8(15))));
    }
    return result;
}

}  // namespace avx2
#endif

TileMask compare(const Byte* a, const Byte* b, int step, [[maybe_unused]] Instructions chosen) {
#ifdef __x86_64__
    if (avx2::is_chosen(chosen)) return avx2::compare(a, b, step);
#endif
    return portable::compare(a, b, step);
}

}  // namespace

TileMask bytes_equal_to(const ByteGrid& bytes, Byte wanted, Instructions chosen) {
    std::array<Byte, tile_side> row{};
    row.fill(wanted);
    return compare(bytes.data(), row.data(), 0, chosen);
}

TileMask bytes_alike(const ByteGrid& a, const ByteGrid& b, int shift, Instructions chosen) {
    return compare(a.data(), b.data() + shift, tile_side, chosen);
}

ByteGrid looked_up(const ByteGrid& bytes, std::span<const Byte> table,
                   [[maybe_unused]] Instructions chosen) {
#ifdef __x86_64__
    if (table.size() <= short_table && avx2::is_chosen(chosen)) return avx2::look_up(bytes, table);
#endif
    return portable::look_up(bytes, table);
}

// The next two copy 64 bytes for each span, however short it is, because a memcpy of fixed length
// compiles to a few moves. Later spans overwrite the excess.

ByteGrid gathered_bytes(const ByteGrid& bytes, const TileMask& mask) {
    ByteGrid result{};
    Byte* next = result.data();
    mask.for_each_span([&](Point first, int count) {
        std::memcpy(next, &bytes[first.y * tile_side + first.x], tile_side);
        next += count;
    });
    return result;
}

ByteGrid spread_bytes(const ByteGrid& bytes, const TileMask& mask) {
    ByteGrid result{};
    const Byte* next = bytes.data();
    mask.for_each_span([&](Point first, int count) {
        std::memcpy(&result[first.y * tile_side + first.x], next, tile_side);
        next += count;
    });
    set_bytes(result, TileMask::of(whole_tile) - mask, 0);
    return result;
}

void set_bytes(ByteGrid& bytes, const TileMask& mask, Byte value) {
    // For each eight bits, a word that has a full byte for each bit that is set.
    static constexpr auto widened = [] {
        std::array<Row, 256> words{};
        for (std::size_t bits = 1; bits < words.size(); ++bits)
            words[bits] = words[bits >> 1] << 8 | (bits & 1) * 0xFF;
        return words;
    }();
    const Row values = value * Row{0x0101010101010101};
    for (int y = 0; y < tile_side; ++y) {
        Byte* cells = bytes.data() + std::ptrdiff_t{y} * tile_side;
        for (Row bits = mask.rows[y]; bits != 0; bits >>= 8, cells += 8) {
            const Row old = boost::endian::load_little_u64(cells);
            boost::endian::store_little_u64(cells, old ^ ((old ^ values) & widened[bits & 0xFF]));
        }
    }
}

}  // namespace hanji
