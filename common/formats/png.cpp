// PNG. It is read as half blocks, two pixels to a cell.

#include <png.h>
#include <zlib.h>

#include "common/drawing/half_blocks.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/images.hpp"
#include "common/formats/titles.hpp"

namespace hanji {
namespace {

constexpr std::int64_t max_read_pixels = 50'000'000;
constexpr int usual_width = 80;
/// libpng refuses more.
constexpr int max_png_side = 1'000'000;

struct PngImage : png_image {
    PngImage() : png_image{.version = PNG_IMAGE_VERSION} {}
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;
    ~PngImage() { png_image_free(this); }
};

Result<Raster<Rgba>> decode(std::string_view bytes) {
    PngImage png;
    const auto damaged = [&] { return fail("it is damaged or cut short: {}", png.message); };
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return damaged();
    const Size size{static_cast<int>(png.width), static_cast<int>(png.height)};
    if (size.area() > max_read_pixels) {
        return fail("{}x{} is more than the limit of {} pixels", size.width, size.height,
                    max_read_pixels);
    }
    // Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
    if (size.area() > std::ssize(bytes) * 1032 * 8)
        return fail("it is cut short: it is too small for {}x{} pixels", size.width, size.height);

    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Raster<Rgba> pixels(size);
    if (png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) == 0) return damaged();
    return pixels;
}

/// The mean of the source's pixels under one pixel of the same image at another size.
Pixel sample(const Raster<Rgba>& source, Size size, Point place) {
    if (place.y >= size.height) return {};
    const auto edge = [](std::int64_t at, int from, int to) {
        return static_cast<int>(at * from / to);
    };
    const auto [width, height] = source.size();
    const Point first{edge(place.x, width, size.width), edge(place.y, height, size.height)};
    const Rect area = Rect::at(first) | Rect{first.x, first.y, edge(place.x + 1, width, size.width),
                                             edge(place.y + 1, height, size.height)};
    std::array<std::int64_t, 3> sums{};
    std::int64_t weight = 0;
    for_each_point(area, [&](Point at) {
        const std::int64_t alpha = source[at].alpha;
        sums[0] += alpha * source[at].colour.red;
        sums[1] += alpha * source[at].colour.green;
        sums[2] += alpha * source[at].colour.blue;
        weight += alpha;
    });
    if (weight < 128 * area.area()) return {};
    const auto mean = [&](int part) {
        return static_cast<std::uint8_t>((sums[part] + weight / 2) / weight);
    };
    return Pixel::ink(Colour(Rgb{mean(0), mean(1), mean(2)}));
}

template <class Value>
Result<std::string> encode(const Raster<Value>& image) {
    static_assert(sizeof(Rgb) == 3 && sizeof(Rgba) == 4);
    if (std::max(image.size().width, image.size().height) > max_png_side)
        return fail("a PNG has at most {} pixels a side; choose a part with --region",
                    max_png_side);
    PngImage png;
    png.width = image.size().width;
    png.height = image.size().height;
    png.format = std::is_same_v<Value, Rgba> ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;

    // Allocating for the worst case is cheap, since pages that are never written take no memory.
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    const auto buffer = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&png, buffer.get(), &size, 0, image.data(), 0, nullptr) == 0)
        return fail("libpng: {}", png.message);
    return std::string(buffer.get(), size);
}

std::string big_endian(std::size_t value) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
    return bytes;
}

/// An iTXt chunk, or nothing if the text is empty.
std::string text_chunk(std::string_view keyword, std::string_view text) {
    if (text.empty()) return {};
    // The zeros end the keyword, and say that it has no compression, language or translation.
    const std::string data = fmt::format("{}{}{}", keyword, std::string(5, '\0'), text);
    const std::string chunk = "iTXt" + data;
    return big_endian(data.size()) + chunk +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
}

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

Result<Original> read_png(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    if (!is_png(bytes)) return fail("it does not start as a PNG file does");
    HANJI_ASSIGN(const auto source, decode(bytes));
    if (bytes.substr(0, bytes.find("IDAT")).find("acTL") != std::string_view::npos)
        losses.add("only the first frame of its animation is read");
    const auto [width, height] = source.size();
    const int columns = settings.width.value_or(std::min(width, usual_width));
    const auto pixel_rows =
        std::max<std::int64_t>(1, (std::int64_t{height} * columns + width / 2) / width);
    HANJI_ASSIGN(const Size size, canvas_size(columns, (pixel_rows + 1) / 2));

    Canvas canvas(size);
    const Size pixels{columns, static_cast<int>(pixel_rows)};
    for_each_point(Rect::of(size), [&](Point place) {
        canvas.put(place, cell_of_pixels(sample(source, pixels, {place.x, 2 * place.y}),
                                         sample(source, pixels, {place.x, 2 * place.y + 1})));
    });
    return Original{Artwork(std::move(canvas))};
}

Result<std::string> write_png(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    HANJI_ASSIGN(std::string png,
                 settings.transparent
                     ? image_of<Rgba>(picture, settings, losses).and_then(encode<Rgba>)
                     : image_of<Rgb>(picture, settings, losses).and_then(encode<Rgb>));
    // libpng's simple interface writes no text, so it goes in after the signature and the header.
    constexpr std::size_t header_end = 33;
    const auto [title, description] = titles_of(picture, settings);
    png.insert(header_end, text_chunk("Title", title) + text_chunk("Description", description));
    return png;
}

}  // namespace hanji
