// iCE Draw's .idf: a window's corners, video memory with runs, a font and a palette.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/video_memory.hpp"

namespace hanji {
namespace {

constexpr std::size_t ice_header_bytes = 12;

/// A cell that is this stands for a run: a count of two bytes follows, and the cell to repeat.
constexpr std::string_view run_mark("\1\0", 2);

Result<std::string> unpacked(std::string_view bytes, int width) {
    std::string memory;
    while (!bytes.empty()) {
        HANJI_ASSIGN(const std::string_view cell, take_bytes(bytes, 2, "a cell"));
        if (cell != run_mark) {
            memory += cell;
            continue;
        }
        HANJI_ASSIGN(const std::string_view run, take_bytes(bytes, 4, "a run"));
        // Viewers go by the count's low byte alone.
        for (int count = byte_at(run, 0); count > 0; --count) memory += run.substr(2);
        HANJI_TRY(canvas_size(width, std::max<std::int64_t>(1, std::ssize(memory) / 2 / width)));
    }
    return memory;
}

}  // namespace

bool is_ice_draw(std::string_view bytes) {
    return bytes.starts_with("\0041.4") || bytes.starts_with("\0041.3");
}

Result<Original> read_ice_draw(std::string_view bytes, const ReadSettings& settings,
                               Losses& losses) {
    Original original{.sauce = take_sauce(bytes)};
    if (!is_ice_draw(bytes)) return fail("it does not start as an iCE Draw file does");
    bytes = without_end_byte(bytes);
    HANJI_ASSIGN(const std::string_view header, take_bytes(bytes, ice_header_bytes, "the header"));
    const auto corner = [&](std::size_t at) {
        return static_cast<int>(little_endian(header.substr(at, 2)));
    };
    HANJI_ASSIGN(const Size row, canvas_size(corner(8) - corner(4) + 1, 1));
    if (bytes.size() < vga_font_bytes + vga_palette_bytes)
        return fail("it is cut short: it has no room for its font and its palette");
    const std::string_view font_and_palette =
        bytes.substr(bytes.size() - vga_font_bytes - vga_palette_bytes);
    bytes.remove_suffix(font_and_palette.size());
    // The palette comes last, so in a file that is cut short something else is in its place.
    if (std::ranges::any_of(font_and_palette.substr(vga_font_bytes),
                            [](unsigned char part) { return part > 63; }))
        return fail("it is damaged or cut short: it does not end in a palette");

    Properties properties = classic_properties(original.sauce, settings);
    properties.ice_colours = true;
    properties.palette = palette_from_six_bits(font_and_palette.substr(vga_font_bytes));
    adopt_font(properties, vga_font_height, font_and_palette.substr(0, vga_font_bytes));
    HANJI_ASSIGN(original.content, unpacked(bytes, row.width));
    HANJI_TRY(read_video_memory(original, row.width, properties, losses));
    return original;
}

}  // namespace hanji
