#include "common/canvas/canvas_hash.hpp"

#include <cstring>

#include <boost/endian/conversion.hpp>
#include <xxhash.h>

namespace hanji {
namespace {

constexpr std::size_t word_bytes = 4;

void append_word(std::string& bytes, std::uint32_t word) {
    boost::endian::native_to_little_inplace(word);
    bytes.append(reinterpret_cast<const char*>(&word), word_bytes);
}

void append_value(std::string& bytes, const Cell& cell) {
    append_word(bytes, cell.style().foreground.code());
    append_word(bytes, cell.style().background.code());
    bytes += static_cast<char>(cell.style().attributes);
    bytes += static_cast<char>(cell.is_left_half()    ? 1
                               : cell.is_right_half() ? 2
                               : cell.is_empty()      ? 3
                                                      : 0);
    cell.glyph().append_to(bytes);
    bytes += '\0';
}

}  // namespace

CanvasHash::CanvasHash(Size size, const Cell& blank) {
    std::string bytes;
    append_word(bytes, size.width);
    append_word(bytes, size.height);
    append_value(bytes, blank);
    value_ = XXH3_64bits(bytes.data(), bytes.size());
}

void CanvasHash::add(const Tile& tile, const TileMask& mask) {
    if (!tile.is_copy_of(tile_) || mask != mask_) {
        tile_ = tile;
        mask_ = mask;
        write_runs(tile, mask);
    }
    value_ = XXH3_64bits_withSeed(runs_.data(), length_, value_);
}

void CanvasHash::write_runs(const Tile& tile, const TileMask& mask) {
    // Nearly every value fits in this, and a copy of a fixed length is a single instruction.
    constexpr std::size_t usual_bytes = 16;
    std::string values;
    std::vector<std::size_t> starts = {0};
    std::size_t longest = usual_bytes;
    for (const Cell& cell : tile.palette()) {
        append_value(values, cell);
        longest = std::max(longest, values.size() - starts.back());
        starts.push_back(values.size());
    }
    values.append(usual_bytes, '\0');

    runs_.resize(std::max(runs_.size(), whole_tile.area() * (word_bytes + longest)));
    auto* const first = reinterpret_cast<unsigned char*>(runs_.data());
    unsigned char* end = first;
    tile.for_each_run(mask,
                      [&, from = values.data(), at = starts.data()](PaletteIndex index, int count) {
                          const std::size_t length = at[index + 1] - at[index];
                          boost::endian::store_little_u32(end, count);
                          std::memcpy(end + word_bytes, from + at[index], usual_bytes);
                          if (length > usual_bytes)
                              std::memcpy(end + word_bytes, from + at[index], length);
                          end += word_bytes + length;
                      });
    length_ = end - first;
}

}  // namespace hanji
