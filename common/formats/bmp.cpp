#include "common/formats/formats.hpp"
#include "common/formats/pixels.hpp"

namespace hanji {
namespace {

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
    for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
}

Rgb pixel_of(const Canvas& canvas, Point place) {
    const Cell cell = canvas.shown(place);
    if (canvas.is_letter_canvas()) return letter_colour(cell.glyph());
    if (cell.glyph().is(' ')) return cell.style().background.rgb({255, 255, 255});
    return cell.style().foreground.rgb();
}

}  // namespace

Result<std::string> write_bmp(const Canvas& canvas) {
    constexpr int file_header_size = 14;
    constexpr int info_header_size = 40;
    constexpr int pixels_per_metre = 2835;
    const auto [width, height] = canvas.size();
    const int stride = (3 * width + 3) / 4 * 4;

    std::string bytes = "BM";
    for (const int field : {file_header_size + info_header_size + stride * height, 0,
                            file_header_size + info_header_size, info_header_size, width, height}) {
        append_little_endian(bytes, field, 4);
    }
    append_little_endian(bytes, 1, 2);   // Planes.
    append_little_endian(bytes, 24, 2);  // Bits per pixel.
    for (const int field : {0, stride * height, pixels_per_metre, pixels_per_metre, 0, 0}) {
        append_little_endian(bytes, field, 4);
    }
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x)
            append_little_endian(bytes, pixel_of(canvas, {x, y}).hex(), 3);
        bytes.append(stride - 3 * width, '\0');
    }
    return bytes;
}

}  // namespace hanji
