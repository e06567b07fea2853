#include "common/wire/palette_codec.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

namespace hanji {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

constexpr std::size_t longest_varint = 5;
constexpr std::size_t one_byte_numbers = 128;

struct Run {
    std::uint32_t length = 0;
    std::uint32_t number = 0;
};

/// Reads one run and advances `next`. A malformed run comes back with length 0.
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

std::optional<std::string> PaletteWriter::encode_one_cell_runs(std::span<const Cell> palette,
                                                               const IndexGrid& cells, int count) {
    if (first_ + std::max(indices_.size(), palette.size()) > one_byte_numbers) return std::nullopt;
    std::vector<std::uint8_t> table;
    for (const Cell& cell : palette) table.push_back(static_cast<std::uint8_t>(index_of(cell)));
    if (first_ + indices_.size() > one_byte_numbers) return std::nullopt;

    const ByteGrid numbers = looked_up(cells.low_bytes(), table);
    std::array<std::array<std::uint8_t, 2>, cells_per_tile> runs;
    for (int cell = 0; cell < cells_per_tile; ++cell) runs[cell] = {1, numbers[cell]};
    return std::string(reinterpret_cast<const char*>(runs.data()), count * sizeof runs[0]);
}

std::string PaletteWriter::encode_runs(const Tile& cells, const TileMask& mask) {
    // Large enough for the worst case, in which each cell is a run of its own.
    std::array<std::uint8_t, whole_tile.area() * (1 + longest_varint)> bytes;
    std::uint8_t* end = bytes.data();
    const auto add = [&](int length, std::uint32_t number) {
        end = CodedOutputStream::WriteVarint32ToArray(
            number, CodedOutputStream::WriteVarint32ToArray(length, end));
    };
    const int count = mask.count();
    if (count > 0 && cells.is_uniform()) {
        add(count, index_of(cells.at({})));
    } else if (count > 0) {
        const Tile::Runs runs = cells.runs_of(mask);
        // Where few neighbours are equal, joining them saves little and slows both ends down.
        if (count > cells_per_tile / 4 && runs.ends.count() > count / 16 * 15) {
            if (auto single = encode_one_cell_runs(cells.palette(), runs.cells, count))
                return *std::move(single);
        }
        constexpr std::uint32_t unknown = UINT32_MAX;
        std::vector<std::uint32_t> numbers(cells.palette().size(), unknown);
        runs.for_each([&, number_of = numbers.data()](PaletteIndex index, int length) {
            std::uint32_t& number = number_of[index];
            if (number == unknown) [[unlikely]]
                number = index_of(cells.palette()[index]);
            add(length, number);
        });
    }
    return {reinterpret_cast<const char*>(bytes.data()), reinterpret_cast<const char*>(end)};
}

void PaletteWriter::write_runs(const Tile& cells, const TileMask& mask, proto::Stencil& message) {
    if (!cells.is_copy_of(last_.cells) || mask != last_.mask) {
        last_runs_ = encode_runs(cells, mask);
        last_ = {{}, mask, cells};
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

void PaletteReader::forget_used() {
    for (const std::uint32_t index : used_) places_[index] = 0;
    used_.clear();
    places_.resize(cells_.size());
}

std::optional<IndexGrid> PaletteReader::unpack_one_cell_runs(std::string_view runs, int count) {
    if (std::ssize(runs) != std::ptrdiff_t{2} * count || count == 0) return std::nullopt;
    forget_used();
    constexpr std::uint8_t unused = UINT8_MAX;
    std::array<std::uint8_t, UINT8_MAX + 1> places{};
    places.fill(unused);
    ByteGrid listed{};
    const char* next = runs.data();
    for (int cell = 0; cell < count; ++cell, next += 2) {
        const auto number = static_cast<std::uint8_t>(next[1]);
        if (next[0] != 1) return std::nullopt;
        if (places[number] == unused) [[unlikely]] {
            if (number >= one_byte_numbers || find(number) == nullptr) return std::nullopt;
            places[number] = static_cast<std::uint8_t>(used_.size());
            used_.push_back(number - first_);
        }
        listed[cell] = places[number];
    }
    return IndexGrid(listed);
}

Result<IndexGrid> PaletteReader::unpack(std::string_view runs, int count) {
    if (auto single = unpack_one_cell_runs(runs, count)) return *std::move(single);
    forget_used();
    IndexGrid listed;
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
        const auto place = static_cast<PaletteIndex>(places[index] - 1);
        if (length == 1) {
            listed.set(cell, place);
        } else {
            listed.fill(cell, static_cast<int>(length), place);
        }
        cell += static_cast<int>(length);
    }
    if (cell != count || count == 0) return fail("a stencil has too few values for its cells");
    return listed;
}

Result<Tile> PaletteReader::read_runs(const proto::Stencil& message, const TileMask& mask) {
    std::string runs = runs_of(message);
    if (!runs.empty() && runs == last_runs_ && mask == last_.mask) return last_.cells;

    HANJI_ASSIGN(const IndexGrid listed, unpack(runs, mask.count()));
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
