// REXPaint's .xp: gzipped layers of CP437 in true colour, column by column.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/gzip.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

constexpr std::size_t cell_bytes = 10;
constexpr int max_layers = 64;
constexpr Rgb transparent = Rgb::from_hex(0xFF00FF);

Result<std::int32_t> take_number(std::string_view& bytes, std::string_view part) {
    HANJI_ASSIGN(const std::string_view taken, take_bytes(bytes, 4, part));
    return static_cast<std::int32_t>(little_endian(taken));
}

Rgb rgb_at(std::string_view bytes, std::size_t at) {
    return {byte_at(bytes, at), byte_at(bytes, at + 1), byte_at(bytes, at + 2)};
}

Glyph glyph_of(std::uint32_t code, Point place, Losses& losses) {
    if (code < 256) return Glyph(from_cp437(static_cast<std::uint8_t>(code)));
    losses.add("glyphs of a font with more than 256 become ?", place);
    return Glyph('?');
}

Result<> take_layer(std::string_view& bytes, bool is_first, Canvas& canvas, Losses& losses) {
    HANJI_ASSIGN(const int width, take_number(bytes, "its width"));
    HANJI_ASSIGN(const int height, take_number(bytes, "its height"));
    HANJI_ASSIGN(const Size size, canvas_size(width, height));
    HANJI_ASSIGN(std::string_view cells, take_bytes(bytes, size.area() * cell_bytes, "its cells"));
    if (is_first) canvas = Canvas(size);
    if (size != canvas.size()) return fail("its size is not that of the first layer");

    for (int index = 0; !cells.empty(); ++index, cells.remove_prefix(cell_bytes)) {
        const Point place{index / height, index % height};
        const Rgb paper = rgb_at(cells, 7);
        if (paper == transparent && !is_first) continue;
        canvas.put(place, Cell(glyph_of(little_endian(cells.substr(0, 4)), place, losses),
                               {Colour(rgb_at(cells, 4)),
                                paper == transparent ? Colour() : Colour(paper)}));
    }
    return {};
}

void append_cell(std::string& bytes, const Cell& cell, Point place, bool in_place, Losses& losses) {
    const DosStyle style = dos_style_of(cell.style());
    note_dropped_attributes(cell.style(), place, losses);
    if (style.blinks) losses.add("blinking is left out", place);
    Rgb paper = dos_rgb(style.paper);
    if (paper == transparent) {
        losses.add("pure magenta, which would be transparent, becomes #fe00ff", place);
        --paper.red;
    }
    const bool was_transparent =
        in_place && cell.style().foreground.is_rgb() && cell.style().background.is_default();
    if (cell == Cell() || was_transparent) paper = transparent;
    append_little_endian(bytes, cell.is_right_half() ? '?' : cp437_of(cell.glyph(), place, losses),
                         4);
    for (const Rgb rgb : {dos_rgb(style.ink), paper}) {
        for (const int part : {rgb.red, rgb.green, rgb.blue}) bytes += static_cast<char>(part);
    }
}

}  // namespace

bool is_rexpaint(std::string_view bytes) {
    return is_gzip(bytes) && gunzip_start(bytes).starts_with("\xFF\xFF\xFF\xFF");
}

Result<Picture> read_rexpaint(std::string_view bytes, const ReadSettings& /*settings*/,
                              Losses& losses) {
    HANJI_ASSIGN(const std::string unpacked, gunzip(bytes));
    bytes = unpacked;
    HANJI_ASSIGN(int layers, take_number(bytes, "the header"));
    // A version, which is negative, comes first in all but the oldest files.
    if (layers < 0) {
        HANJI_ASSIGN(layers, take_number(bytes, "the header"));
    }
    if (layers < 1 || layers > max_layers)
        return fail("it is no REXPaint file: it has {} layers, not 1 to {}", layers, max_layers);

    Picture picture{.theme = Theme::vga};
    for (int layer = 1; layer <= layers; ++layer) {
        HANJI_TRY(at_place(fmt::format("layer {}", layer),
                           take_layer(bytes, layer == 1, picture.canvas, losses)));
    }
    if (layers > 1)
        losses.add(fmt::format("its {} layers become one, without what they cover", layers));
    return picture;
}

Result<std::string> write_rexpaint(const Picture& picture, const WriteSettings& settings,
                                   Losses& losses) {
    const auto [width, height] = picture.canvas.size();
    std::string bytes;
    for (const int field : {-1, 1, width, height}) append_little_endian(bytes, field, 4);
    if (bytes.size() + picture.canvas.size().area() * cell_bytes > max_gunzipped_bytes)
        return fail("{}x{} is too large for xp; choose a part with --region", width, height);
    for (int x = 0; x < width; ++x) {
        for (int y = 0; y < height; ++y)
            append_cell(bytes, picture.canvas.shown({x, y}), {x, y}, settings.in_place, losses);
    }
    return gzip(bytes);
}

}  // namespace hanji
