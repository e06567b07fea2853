// ArtWorx's .adf: a version, the VGA card's 64 colours, a font, and 80 columns of video memory.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/video_memory.hpp"

namespace hanji {
namespace {

constexpr char version = 1;
constexpr std::size_t colours_bytes = 192;
constexpr int artworx_width = 80;

/// Which of the 64 colours text mode uses.
constexpr std::array<std::size_t, 16> used_colours = {0,  1,  2,  3,  4,  5,  20, 7,
                                                      56, 57, 58, 59, 60, 61, 62, 63};

}  // namespace

bool is_artworx(std::string_view bytes) {
    return bytes.starts_with(version);
}

Result<Original> read_artworx(std::string_view bytes, const ReadSettings& settings,
                              Losses& losses) {
    Original original{.sauce = take_sauce(bytes)};
    if (!is_artworx(bytes)) return fail("it does not start as an ArtWorx file does");
    bytes.remove_prefix(1);
    HANJI_ASSIGN(const std::string_view colours, take_bytes(bytes, colours_bytes, "the palette"));
    HANJI_ASSIGN(const std::string_view font, take_bytes(bytes, vga_font_bytes, "the font"));
    bytes = without_end_byte(bytes);

    Properties properties = classic_properties(original.sauce, settings);
    properties.ice_colours = true;
    std::string palette;
    for (const std::size_t used : used_colours) palette += colours.substr(3 * used, 3);
    properties.palette = palette_from_six_bits(palette);
    adopt_font(properties, vga_font_height, font);
    original.content = bytes;
    HANJI_TRY(read_video_memory(original, artworx_width, properties, losses));
    return original;
}

}  // namespace hanji
