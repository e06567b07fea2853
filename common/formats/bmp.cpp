// An uncompressed Windows bitmap of 24 bits a pixel.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/images.hpp"

namespace hanji {

Result<std::string> write_bmp(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    constexpr int file_header_size = 14;
    constexpr int info_header_size = 40;
    constexpr int pixels_per_metre = 2835;
    HANJI_ASSIGN(const Image image, image_of(picture, settings, losses));
    const auto [width, height] = image.size();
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
        for (int x = 0; x < width; ++x) append_little_endian(bytes, image[{x, y}].hex(), 3);
        bytes.append(stride - 3 * width, '\0');
    }
    return bytes;
}

}  // namespace hanji
