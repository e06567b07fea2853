#include "common/wire/palette_codec.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

namespace hanji {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

constexpr std::size_t longest_varint = 5;

/// Sets `next` to null if it is cut short or too long.
std::uint32_t take_varint(const char*& next, const char* end) {
    std::uint32_t number = 0;
    for (int shift = 0; next < end && shift < 32; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(*next++);
        number |= static_cast<std::uint32_t>(byte & 0x7F) << shift;
        if (byte < 0x80) [[likely]]
            return number;
    }
    next = nullptr;
    return 0;
}

/// Puts the listed indices in the cells of `mask`, and 0 in the others.
TileIndices spread_over(const TileMask& mask, const TileIndices& listed) {
    TileIndices indices{};
    const PaletteIndex* next = listed.data();
    mask.for_each_span([&](Point first, int length) {
        std::copy_n(next, length, &indices[first.y * tile_side + first.x]);
        next += length;
    });
    return indices;
}

}  // namespace

std::string runs_of(const proto::Stencil& message) {
    if (!message.runs().empty()) return message.runs();
    // The schema also allows each number to be a field of its own. The generated code, which takes
    // the runs for bytes, keeps those fields only to write them again.
    const std::string fields = message.SerializeAsString();
    CodedInputStream input(reinterpret_cast<const std::uint8_t*>(fields.data()),
                           static_cast<int>(fields.size()));
    std::string runs;
    while (const std::uint32_t tag = input.ReadTag()) {
        const int start = input.CurrentPosition();
        if (!google::protobuf::internal::WireFormatLite::SkipField(&input, tag)) break;
        if (tag == proto::Stencil::kRunsFieldNumber << 3)
            runs.append(fields, start, input.CurrentPosition() - start);
    }
    return runs;
}

std::uint32_t PaletteWriter::index_of(const Cell& cell) {
    const auto [place, is_new] = indices_.try_emplace(cell, first_ + indices_.size());
    if (is_new) encode(cell, *palette_->Add());
    return place->second;
}

void PaletteWriter::write_runs(const Tile& cells, const TileMask& mask, proto::Stencil& message) {
    if (!cells.is_copy_of(last_.cells) || mask != last_.mask) {
        constexpr std::uint32_t unknown = UINT32_MAX;
        std::vector<std::uint32_t> numbers(cells.palette().size(), unknown);
        // A run of one cell takes the most for each cell.
        std::array<std::uint8_t, whole_tile.area() * (1 + longest_varint)> bytes;
        std::uint8_t* end = bytes.data();
        cells.for_each_run(mask, [&, number_of = numbers.data()](PaletteIndex index, int count) {
            std::uint32_t& number = number_of[index];
            if (number == unknown) [[unlikely]]
                number = index_of(cells.palette()[index]);
            end = CodedOutputStream::WriteVarint32ToArray(
                number, CodedOutputStream::WriteVarint32ToArray(count, end));
        });
        last_ = {{}, mask, cells};
        last_runs_.assign(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
    }
    message.set_runs(last_runs_);
}

std::uint32_t PaletteWriter::continue_in(PaletteField& palette) {
    constexpr std::size_t most_remembered = 65'536;
    palette_ = &palette;
    if (indices_.size() > most_remembered) {
        first_ += static_cast<std::uint32_t>(std::exchange(indices_, {}).size());
        last_ = {};
    }
    return first_;
}

Result<> PaletteReader::add(const PaletteField& palette, std::uint32_t least) {
    if (least != first_) clear();
    first_ = least;
    for (const proto::Cell& message : palette) {
        HANJI_ASSIGN(cells_.emplace_back(), decode(message));
    }
    return {};
}

void PaletteReader::clear() {
    cells_.clear();
    first_ = 0;
    last_runs_.clear();
}

Result<> PaletteReader::unpack(std::string_view runs, int count, TileIndices& listed) {
    for (const std::uint32_t index : used_) places_[index] = 0;
    used_.clear();
    places_.resize(cells_.size());

    PaletteIndex* cell = listed.data();
    PaletteIndex* const full = cell + count;
    PaletteIndex* const places = places_.data();
    const std::size_t known = places_.size();
    const char* const end = runs.data() + runs.size();
    for (const char* next = runs.data(); next != end;) {
        const std::uint32_t length = take_varint(next, end);
        const std::uint32_t index = next != nullptr ? take_varint(next, end) - first_ : 0;
        if (next == nullptr || length == 0 || index >= known) [[unlikely]]
            return fail("a stencil has a bad run");
        if (length > static_cast<std::size_t>(full - cell)) [[unlikely]]
            return fail("a stencil has too many values for {} cells", count);
        if (places[index] == 0) [[unlikely]] {
            used_.push_back(index);
            places[index] = static_cast<PaletteIndex>(used_.size());
        }
        const auto place = static_cast<PaletteIndex>(places[index] - 1);
        *cell++ = place;
        if (length > 1) cell = std::fill_n(cell, length - 1, place);
    }
    if (cell != full || count == 0)
        return fail("a stencil has {} values for {} cells", cell - listed.data(), count);
    return {};
}

Result<Tile> PaletteReader::read_runs(const proto::Stencil& message, const TileMask& mask) {
    std::string runs = runs_of(message);
    if (!runs.empty() && runs == last_runs_ && mask == last_.mask) return last_.cells;

    TileIndices listed;
    HANJI_TRY(unpack(runs, mask.count(), listed));
    std::vector<Cell> palette;
    palette.reserve(used_.size());
    for (const std::uint32_t index : used_) palette.push_back(cells_[index]);
    last_ = {{},
             mask,
             palette.size() == 1 ? Tile(palette.front())
                                 : pool_->make(palette, spread_over(mask, listed))};
    last_runs_ = std::move(runs);
    return last_.cells;
}

}  // namespace hanji
