#include "common/wire/palette_codec.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

namespace hanji {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

constexpr std::size_t longest_varint = 5;

struct Run {
    std::uint32_t length = 0;
    std::uint32_t number = 0;
};

/// A malformed one has no length.
Run take_run(const char*& next, const char* end) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(next);
    if (end - next >= 2 && (bytes[0] | bytes[1]) < 0x80) [[likely]] {
        next += 2;
        return {bytes[0], bytes[1]};
    }
    const auto take_varint = [&]() -> std::optional<std::uint32_t> {
        std::uint32_t number = 0;
        for (int shift = 0; next < end && shift < 32; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(*next++);
            number |= static_cast<std::uint32_t>(byte & 0x7F) << shift;
            if (byte < 0x80) return number;
        }
        return std::nullopt;
    };
    const auto length = take_varint();
    const auto number = take_varint();
    return length && number ? Run{*length, *number} : Run{};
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

Result<> PaletteReader::unpack(std::string_view runs, int count, IndexGrid& listed) {
    for (const std::uint32_t index : used_) places_[index] = 0;
    used_.clear();
    places_.resize(cells_.size());

    int cell = 0;
    PaletteIndex* const places = places_.data();
    const std::size_t known = places_.size();
    const std::uint32_t first = first_;
    const char* const end = runs.data() + runs.size();
    for (const char* next = runs.data(); next != end;) {
        const auto [length, number] = take_run(next, end);
        const std::uint32_t index = number - first;
        if (length == 0 || index >= known) [[unlikely]]
            return fail("a stencil has a bad run");
        if (length > static_cast<std::uint32_t>(count - cell)) [[unlikely]]
            return fail("a stencil has too many values for its cells");
        if (places[index] == 0) [[unlikely]] {
            used_.push_back(index);
            places[index] = static_cast<PaletteIndex>(used_.size());
        }
        listed.write_run(cell, static_cast<int>(length),
                         static_cast<PaletteIndex>(places[index] - 1));
        cell += static_cast<int>(length);
    }
    if (cell != count || count == 0) return fail("a stencil has too few values for its cells");
    return {};
}

Result<Tile> PaletteReader::read_runs(const proto::Stencil& message, const TileMask& mask) {
    std::string runs = runs_of(message);
    if (!runs.empty() && runs == last_runs_ && mask == last_.mask) return last_.cells;

    IndexGrid listed;
    HANJI_TRY(unpack(runs, mask.count(), listed));
    std::vector<Cell> palette;
    palette.reserve(used_.size());
    for (const std::uint32_t index : used_) palette.push_back(cells_[index]);
    last_ = {{},
             mask,
             palette.size() == 1 ? Tile(palette.front())
                                 : pool_->make(palette, listed.spread_over(mask))};
    last_runs_ = std::move(runs);
    return last_.cells;
}

}  // namespace hanji
