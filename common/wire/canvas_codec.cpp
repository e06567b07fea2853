#include "common/wire/canvas_codec.hpp"

#include <cstring>
#include <limits>

#include "common/base/allocation_watch.hpp"

namespace hanji {
namespace {

constexpr int numbers_per_fill = 5;

void encode_cells(Point tile, const TileMask& mask, const Tile& cells, PaletteWriter& palette,
                  proto::Stencil& message) {
    message.set_column(tile.x);
    message.set_row(tile.y);
    palette.write_runs(cells, mask, message);
}

Result<TileMask> decode_mask(const std::string& bytes) {
    TileMask mask;
    if (bytes.size() > sizeof mask.rows || bytes.size() % sizeof(TileMask::Row) != 0) {
        return fail("a mask has {} bytes", bytes.size());
    }
    std::memcpy(mask.rows.data(), bytes.data(), bytes.size());
    return mask;
}

Result<Stencil> decode_stencil(const proto::Stencil& message, const TileMask& mask,
                               PaletteReader& palette) {
    HANJI_ASSIGN(Tile cells, palette.read_runs(message, mask));
    const Point tile{static_cast<int>(message.column()), static_cast<int>(message.row())};
    return Stencil{tile, mask, std::move(cells)};
}

bool is_within_limits(const proto::Stencil& message) {
    return message.column() < max_tiles_a_side && message.row() < max_tiles_a_side;
}

Result<Cell> decode_blank(const proto::Cell& message) {
    if (message.part() != proto::Cell::WHOLE) return fail("the blank is a wide character");
    return decode(message);
}

}  // namespace

void encode_without_stencils(const Diff& diff, PaletteWriter& palette, proto::Diff& message) {
    if (diff.blank) encode(*diff.blank, *message.mutable_blank());
    if (diff.size) encode(*diff.size, *message.mutable_size());
    for (const auto& [area, cell] : diff.fills) {
        for (const int number : {area.left, area.top, area.width(), area.height()}) {
            message.add_fills(number);
        }
        message.add_fills(palette.index_of(cell));
    }
}

void encode(const Stencil& stencil, PaletteWriter& palette, proto::Stencil& message) {
    message.mutable_mask()->assign(reinterpret_cast<const char*>(stencil.mask.rows.data()),
                                   stencil.mask.bounds().bottom * sizeof(TileMask::Row));
    encode_cells(stencil.tile, stencil.mask, stencil.cells, palette, message);
}

void encode(const Diff& diff, PaletteWriter& palette, proto::Diff& message) {
    encode_without_stencils(diff, palette, message);
    for (const Stencil& stencil : diff.stencils) encode(stencil, palette, *message.add_stencils());
}

Result<> decode(const proto::Diff& message, PaletteReader& palette, Diff& diff) {
    diff.clear();
    if (message.has_blank()) {
        HANJI_ASSIGN(diff.blank, decode_blank(message.blank()));
    }
    if (message.has_size()) {
        HANJI_ASSIGN(diff.size, decode(message.size()));
    }
    if (message.fills_size() % numbers_per_fill != 0) return fail("a fill is cut short");
    for (int at = 0; at < message.fills_size(); at += numbers_per_fill) {
        const auto field = [&](int offset) { return std::int64_t{message.fills(at + offset)}; };
        const auto narrow = [&](int offset) { return static_cast<int>(field(offset)); };
        const Cell* cell = palette.find(message.fills(at + 4));
        if (field(2) == 0 || field(3) == 0 || field(0) + field(2) > max_canvas_side ||
            field(1) + field(3) > max_canvas_side || cell == nullptr) {
            return fail("a fill is out of range");
        }
        diff.fills.push_back({Rect::at({narrow(0), narrow(1)}, {narrow(2), narrow(3)}), *cell});
    }
    AllocationWatch::announce(diff.fills.size() * sizeof(Fill) +
                              message.stencils_size() * sizeof(Stencil));
    for (const proto::Stencil& stencil : message.stencils()) {
        if (!is_within_limits(stencil)) return fail("a stencil is out of range");
        HANJI_ASSIGN(const TileMask mask, decode_mask(stencil.mask()));
        HANJI_ASSIGN(diff.stencils.emplace_back(), decode_stencil(stencil, mask, palette));
    }
    return {};
}

std::optional<int> encode_part(const Canvas& canvas, int first_tile, std::size_t byte_budget,
                               PaletteWriter& palette, proto::Picture& message) {
    encode(canvas.size(), *message.mutable_size());
    encode(canvas.blank(), *message.mutable_blank());
    constexpr std::size_t bytes_per_palette_cell = 16;
    std::size_t bytes = 0;
    const Rect tiles = canvas.tiles();
    for (int number = first_tile; number < tiles.area(); ++number) {
        if (bytes + message.palette_size() * bytes_per_palette_cell >= byte_budget) return number;
        const Point which{number % tiles.width(), number / tiles.width()};
        const Tile& tile = canvas.tile(which);
        if (tile.is_all(canvas.blank())) continue;
        proto::Stencil& stencil = *message.add_stencils();
        encode_cells(which, canvas.cells_of(which), tile, palette, stencil);
        bytes += stencil.ByteSizeLong();
    }
    return std::nullopt;
}

void encode(const Canvas& canvas, proto::Picture& message) {
    PaletteWriter palette(*message.mutable_palette());
    encode_part(canvas, 0, std::numeric_limits<std::size_t>::max(), palette, message);
}

void encode_in_parts(const Canvas& canvas, const std::function<void(proto::Picture&)>& take) {
    constexpr std::size_t part_bytes = std::size_t{256} * 1024;
    proto::Picture part;
    PaletteWriter palette(*part.mutable_palette());
    for (std::optional<int> next_tile = 0; next_tile; part.Clear()) {
        part.set_least_index(palette.continue_in(*part.mutable_palette()));
        next_tile = encode_part(canvas, *next_tile, part_bytes, palette, part);
        take(part);
    }
}

std::size_t unpacked_size(const proto::Picture& message) {
    std::size_t bytes = message.palette_size() * sizeof(Cell);
    for (const proto::Stencil& stencil : message.stencils()) {
        // The last byte of each number is below 128, and a run has two numbers.
        const auto ends_number = [](unsigned char byte) { return byte < 0x80; };
        const auto runs = std::ranges::count_if(runs_of(stencil), ends_number) / 2;
        if (runs > 1)
            bytes += cells_per_tile * sizeof(PaletteIndex) +
                     std::min<std::size_t>(runs, message.palette_size()) * sizeof(Cell);
    }
    return bytes;
}

Result<> decode_part(const proto::Picture& message, PaletteReader& palette, Canvas& canvas) {
    HANJI_TRY(palette.add(message.palette(), message.least_index()));
    Point previous{-1, 0};
    for (const proto::Stencil& stencil : message.stencils()) {
        const Point tile{static_cast<int>(stencil.column()), static_cast<int>(stencil.row())};
        if (!canvas.tiles().contains(tile) || tile <= previous) {
            return fail("a picture's stencil is out of place");
        }
        previous = tile;
        HANJI_ASSIGN(const Stencil decoded,
                     decode_stencil(stencil, canvas.cells_of(tile), palette));
        canvas.apply(decoded);
    }
    return {};
}

Result<Canvas> decode_layout(const proto::Picture& message, bool any_area) {
    Size size;
    if (any_area) {
        HANJI_ASSIGN(const Size across, canvas_size(message.size().width(), 1));
        HANJI_ASSIGN(const Size down, canvas_size(1, message.size().height()));
        size = {across.width, down.height};
    } else {
        HANJI_ASSIGN(size, decode(message.size()));
    }
    HANJI_ASSIGN(const Cell blank, decode_blank(message.blank()));
    return Canvas(size, blank);
}

Result<Canvas> decode(const proto::Picture& message, TilePool& pool, bool any_area) {
    HANJI_ASSIGN(Canvas canvas, decode_layout(message, any_area));
    PaletteReader palette(pool);
    HANJI_TRY(decode_part(message, palette, canvas));
    return canvas;
}

Result<Canvas> decode(const proto::Picture& message) {
    TilePool pool;
    return decode(message, pool);
}

Result<> PictureMerger::add(const proto::Picture& part) {
    if (!canvas_) {
        HANJI_ASSIGN(canvas_, decode_layout(part, any_area_));
    }
    return decode_part(part, palette_, *canvas_);
}

}  // namespace hanji
