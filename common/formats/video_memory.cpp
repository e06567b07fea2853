#include "common/formats/video_memory.hpp"

#include "common/formats/bytes.hpp"
#include "common/raster/typeface.hpp"
#include "common/text/word_list.hpp"

namespace hanji {
namespace {

Cell cell_of(std::string_view pair, const VideoMode& mode) {
    return Cell(Glyph(mode.page[byte_at(pair, 0)]),
                style_of_attribute(byte_at(pair, 1), mode.ice_colours));
}

char attribute_of(const Cell& cell, Point place, const VideoMode& mode, Losses& losses) {
    const Palette& palette = mode.palette;
    const DosStyle style = dos_style_of(cell.style(), palette);
    note_dropped_attributes(cell.style(), place, losses);
    const int ink = nearest_in(palette, style.ink);
    const int paper = nearest_in(palette, style.paper, mode.ice_colours ? 16 : dos_bright);
    if (palette[paper] != dos_rgb(style.paper, palette) ||
        (palette[ink] != dos_rgb(style.ink, palette) && !cell.glyph().is(' '))) {
        losses.add("colours that the palette of 16 lacks become the nearest in it", place);
    }
    if (style.blinks && mode.ice_colours) losses.add("blinking is left out", place);
    return static_cast<char>(pack_attribute(ink, paper, style.blinks && !mode.ice_colours));
}

/// Empty if the file has no such cell.
std::string_view original_pair(const Original& original, Point place) {
    const Size size = original.artwork.size();
    const std::size_t at = 2 * (static_cast<std::size_t>(place.y) * size.width + place.x);
    if (!Rect::of(size).contains(place) || at + 2 > original.content.size()) return {};
    return std::string_view(original.content).substr(at, 2);
}

}  // namespace

Result<> read_video_memory(Original& original, int width, const Properties& properties,
                           Losses& losses) {
    std::string_view memory = original.content;
    if (memory.size() % 2 == 1) return fail("it is cut short: its last cell has no colours");
    const std::int64_t cells = std::ssize(memory) / 2;
    if (cells == 0) return fail("it is empty");
    if (cells % width != 0) {
        losses.add(fmt::format("its last row has only {} of {} cells; it may be cut short",
                               cells % width, width));
    }
    HANJI_ASSIGN(const Size size, canvas_size(width, (cells + width - 1) / width));
    const VideoMode mode{.page = code_page_of(properties), .ice_colours = properties.ice_colours};
    Canvas canvas(size);
    for (int index = 0; index < cells; ++index, memory.remove_prefix(2)) {
        if (const Cell cell = cell_of(memory, mode); cell != Cell())
            canvas.put({index % width, index / width}, cell);
    }
    original.artwork = artwork_of(std::move(canvas), properties);
    return {};
}

bool has_video_memory(const Picture& picture) {
    return picture.original && is_among(picture.original->format, " xb bin adf idf ");
}

std::string video_memory(const Canvas& canvas, const Picture& picture, const VideoMode& mode,
                         Losses& losses) {
    const Original* original = has_video_memory(picture) ? picture.original.get() : nullptr;
    std::string memory;
    for_each_point(canvas.bounds(), [&](Point place) {
        const Cell cell = canvas.shown(place);
        const std::string_view old =
            original != nullptr ? original_pair(*original, place + picture.offset) : "";
        if (!old.empty() && cell_of(old, mode) == cell) {
            memory += old;
            return;
        }
        memory += static_cast<char>(
            cell.is_right_half() ? '?' : byte_in(mode.page, cell.glyph(), place, losses));
        memory += attribute_of(cell, place, mode, losses);
    });
    return memory;
}

void adopt_font(Properties& properties, int height, std::string_view rows) {
    properties.font = BitmapFont{height, std::string(rows)};
    if (properties.font_name.empty() && properties.font != font_named({}))
        properties.font_name = name_of(*properties.font);
}

}  // namespace hanji
