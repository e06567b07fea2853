// REXPaint's .xp: gzipped layers of CP437 in true colour, column by column.

#include "common/artwork/overlaying.hpp"
#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/gzip.hpp"

namespace hanji {
namespace {

constexpr std::size_t cell_bytes = 10;
constexpr std::size_t size_bytes = 8;
constexpr Rgb transparent = Rgb::from_hex(0xFF00FF);

Result<std::int32_t> take_number(std::string_view& bytes, std::string_view part) {
    HANJI_ASSIGN(const std::string_view taken, take_bytes(bytes, 4, part));
    return static_cast<std::int32_t>(little_endian(taken));
}

Rgb rgb_at(std::string_view bytes, std::size_t at) {
    return {byte_at(bytes, at), byte_at(bytes, at + 1), byte_at(bytes, at + 2)};
}

std::uint32_t code_of(std::string_view cell) {
    return little_endian(cell.substr(0, 4));
}

/// A transparent cell hides its glyph, unless no layer is below it.
Cell cell_of(std::string_view bytes, bool is_lowest) {
    const Rgb paper = rgb_at(bytes, 7);
    if (paper == transparent && !is_lowest) return Cell::empty();
    const std::uint32_t code = code_of(bytes);
    return Cell(Glyph(code < 256 ? from_cp437(static_cast<std::uint8_t>(code)) : '?'),
                {Colour(rgb_at(bytes, 4)), paper == transparent ? Colour() : Colour(paper)});
}

/// The file has no names.
std::string name_of_layer(std::size_t index) {
    return index == 0 ? Layer{}.name : fmt::format("layer{}", index + 1);
}

Result<Canvas> take_layer(std::string_view& bytes, bool is_lowest, Losses& losses) {
    HANJI_ASSIGN(const int width, take_number(bytes, "its width"));
    HANJI_ASSIGN(const int height, take_number(bytes, "its height"));
    HANJI_ASSIGN(const Size size, canvas_size(width, height));
    HANJI_ASSIGN(std::string_view cells, take_bytes(bytes, size.area() * cell_bytes, "its cells"));
    Canvas plane(size, is_lowest ? Cell() : Cell::empty());
    for (int index = 0; !cells.empty(); ++index, cells.remove_prefix(cell_bytes)) {
        const Point place{index / height, index % height};
        const Cell cell = cell_of(cells, is_lowest);
        if (cell == plane.blank()) continue;
        if (code_of(cells) >= 256)
            losses.add("glyphs of a font with more than 256 become ?", place);
        plane.put(place, cell);
    }
    return plane;
}

/// The bytes that the picture's file has for a cell. Empty if it has none.
std::string_view original_cell(const Picture& picture, LayerId layer, Point place) {
    const Original* original = picture.original_in("xp");
    if (original == nullptr || original->artwork.structure().layer(layer) == nullptr) return {};
    const Size size = original->artwork.size();
    place = place + picture.offset;
    if (!Rect::of(size).contains(place)) return {};
    const std::size_t layer_start = layer * (size_bytes + size.area() * cell_bytes) + size_bytes;
    const std::size_t index = static_cast<std::size_t>(place.x) * size.height + place.y;
    return std::string_view(original->content).substr(layer_start + index * cell_bytes, cell_bytes);
}

void append_cell(std::string& bytes, const Cell& cell, bool is_transparent, Point place,
                 Losses& losses) {
    const DosStyle style = dos_style_of(cell.style());
    note_dropped_attributes(cell.style(), place, losses);
    if (style.blinks) losses.add("blinking is left out", place);
    Rgb paper = is_transparent ? transparent : dos_rgb(style.paper);
    if (paper == transparent && !is_transparent) {
        losses.add("pure magenta, which would be transparent, becomes #fe00ff", place);
        --paper.red;
    }
    append_little_endian(
        bytes, cell.is_right_half() ? '?' : byte_in(CodePage::cp437(), cell.glyph(), place, losses),
        4);
    for (const Rgb rgb : {dos_rgb(style.ink), paper}) {
        for (const int part : {rgb.red, rgb.green, rgb.blue}) bytes += static_cast<char>(part);
    }
}

/// A layer that is being written.
struct LayerToWrite {
    LayerId id = 0;
    bool is_lowest = false;
    Canvas plane;
    /// The plane on those below it. No cell of the file can be half transparent, so a half block
    /// takes its other half from here.
    Canvas shown;
};

void append_layer(std::string& bytes, const LayerToWrite& layer, const Picture& picture,
                  bool in_place, Losses& losses) {
    const auto [width, height] = layer.plane.size();
    for (const int side : {width, height}) append_little_endian(bytes, side, 4);
    for (int index = 0; index < width * height; ++index) {
        const Point place{index / height, index % height};
        const bool is_covering = layer.is_lowest || layer.plane.at(place) != layer.plane.blank();
        const Cell cell = is_covering ? layer.shown.shown(place) : Cell::empty();
        const std::string_view old = original_cell(picture, layer.id, place);
        if (!old.empty() && cell_of(old, layer.is_lowest) == cell) {
            bytes += old;
            continue;
        }
        const Style& style = cell.style();
        const bool was_transparent =
            in_place && style.foreground.is_rgb() && style.background.is_default();
        append_cell(bytes, cell,
                    !is_covering || (layer.is_lowest && (cell == Cell() || was_transparent)), place,
                    losses);
    }
}

/// The file cannot hide a layer. In place, it is better shown than lost.
std::vector<Layer> layers_to_write(const Structure& structure, bool in_place, Losses& losses) {
    constexpr std::size_t most_in_rexpaint = 9;
    std::vector<Layer> layers;
    for (const Layer& layer : structure.layers) {
        if (layer.is_reference) continue;
        if (layer.is_hidden) {
            losses.add(in_place ? "xp cannot hide a layer, so hidden ones will show"
                                : "xp cannot hide a layer, so hidden ones are left out");
        }
        if (layer.is_hidden && !in_place) continue;
        if (in_place && layer.name != name_of_layer(layer.id))
            losses.add("xp has no place for the names of layers");
        layers.push_back(layer);
    }
    if (layers.size() > most_in_rexpaint)
        losses.add(fmt::format("REXPaint itself has only {} layers", most_in_rexpaint));
    return layers;
}

}  // namespace

bool is_rexpaint(std::string_view bytes) {
    return is_gzip(bytes) && gunzip_start(bytes).starts_with("\xFF\xFF\xFF\xFF");
}

Result<Original> read_rexpaint(std::string_view bytes, const ReadSettings& /*settings*/,
                               Losses& losses) {
    HANJI_ASSIGN(const std::string unpacked, gunzip(bytes));
    bytes = unpacked;
    HANJI_ASSIGN(int count, take_number(bytes, "the header"));
    // A version, which is negative, comes first in all but the oldest files.
    if (count < 0) {
        HANJI_ASSIGN(count, take_number(bytes, "the header"));
    }
    if (count < 1 || std::cmp_greater(count, Structure::max_layers))
        return fail("it is no REXPaint file: it has {} layers, not 1 to {}", count,
                    Structure::max_layers);

    Original original{.content = std::string(bytes)};
    Structure structure{.layers = {}};
    Artwork::Planes planes;
    for (LayerId id = 0; std::cmp_less(id, count); ++id) {
        const std::string place = fmt::format("layer {}", id + 1);
        HANJI_ASSIGN(const Canvas plane, at_place(place, take_layer(bytes, id == 0, losses)));
        planes.emplace(PlaneId{id}, plane);
        if (plane.size() != planes.at(main_plane).size())
            return fail("{}: its size is not that of the first layer", place);
        structure.layers.push_back({id, name_of_layer(id)});
    }
    HANJI_ASSIGN(original.artwork, Artwork::make(planes.at(main_plane).size(), structure, planes,
                                                 {.theme = Theme::vga}));
    return original;
}

Result<std::string> write_rexpaint(const Picture& picture, const WriteSettings& settings,
                                   Losses& losses) {
    const Artwork& artwork = picture.artwork;
    const Size size = artwork.size();
    const std::vector<Layer> layers =
        layers_to_write(artwork.structure(), settings.in_place, losses);
    const std::size_t count = std::max<std::size_t>(layers.size(), 1);
    std::string bytes;
    append_little_endian(bytes, -1, 4);
    append_little_endian(bytes, static_cast<int>(count), 4);
    if (bytes.size() + count * (size_bytes + size.area() * cell_bytes) > max_gunzipped_bytes)
        return fail("{}x{} is too large for xp; choose a part with --region", size.width,
                    size.height);

    Canvas stack(size, artwork.canvas().blank());
    if (layers.empty()) append_layer(bytes, {0, true, stack, stack}, picture, false, losses);
    for (const Layer& layer : layers) {
        const Canvas plane = artwork.plane({layer.id, artwork.structure().frames.front().id});
        lay_over(plane, stack);
        append_layer(bytes, {layer.id, &layer == layers.data(), plane, as_shown(artwork, stack)},
                     picture, settings.in_place, losses);
    }
    return gzip(bytes);
}

}  // namespace hanji
