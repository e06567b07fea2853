#pragma once

#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"

// Cells as the PC's video memory holds them: a byte for the character, and one for its colours.
namespace hanji {

// The VGA card's usual font of 256 glyphs, and its 16 colours, as files hold them.
inline constexpr int vga_font_height = 16;
inline constexpr std::size_t vga_font_bytes = 4096;
inline constexpr std::size_t vga_palette_bytes = 48;

/// What the bytes mean.
struct VideoMode {
    CodePage page;
    Palette palette = vga_palette();
    bool ice_colours = false;
};

/// Cells take two bytes each, so a last 0x1A ends the file only if it is left over.
inline std::string_view without_end_byte(std::string_view bytes) {
    if (bytes.size() % 2 == 1 && bytes.ends_with(end_of_file_byte)) bytes.remove_suffix(1);
    return bytes;
}

/// Reads `original.content` into `original.artwork`. A last row that is cut short is a loss.
Result<> read_video_memory(Original& original, int width, const Properties& properties,
                           Losses& losses);

/// Whether the picture comes from a file of video memory.
bool has_video_memory(const Picture& picture);

/// The memory for `canvas`, which has the picture's cells. A cell keeps the bytes that it has in
/// the picture's file, as long as those still show it.
std::string video_memory(const Canvas& canvas, const Picture& picture, const VideoMode& mode,
                         Losses& losses);

/// Takes the font that a file holds. If Hanji knows it, its name gives the code page.
void adopt_font(Properties& properties, int height, std::string_view rows);

}  // namespace hanji
