#include "common/formats/gif.hpp"

#include <bit>
#include <ranges>

#include <gif_lib.h>

#include "common/formats/codecs.hpp"

namespace hanji {
namespace {

constexpr std::size_t max_colours = 256;
constexpr int max_side = 65'535;

struct IndexedImage {
    std::vector<Rgb> palette;
    Raster<GifPixelType> pixels;
};

/// The commonest colours, once those that differ only in their low bits count as one.
std::vector<Rgb> choose_palette(const std::unordered_map<std::uint32_t, std::int64_t>& uses) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    ranked.reserve(uses.size());
    for (const auto& [hex, count] : uses) ranked.emplace_back(-count, hex);
    std::ranges::sort(ranked);

    std::vector<Rgb> palette;
    for (const std::uint32_t mask : {0xC0C0C0, 0xE0E0E0, 0xFFFFFF}) {
        std::unordered_map<std::uint32_t, bool> is_taken;
        for (const Rgb colour : palette) is_taken[colour.hex() & mask] = true;
        for (const auto& [count, hex] : ranked) {
            if (palette.size() < max_colours && !std::exchange(is_taken[hex & mask], true))
                palette.push_back(Rgb::from_hex(hex));
        }
    }
    return palette;
}

IndexedImage index_colours(const Image& image) {
    std::unordered_map<std::uint32_t, std::int64_t> uses;
    const std::span pixels(image.data(), image.size().area());
    for (auto run = pixels.begin(); run != pixels.end();) {
        const auto end = std::find_if(run, pixels.end(), [&](Rgb next) { return next != *run; });
        uses[run->hex()] += end - run;
        run = end;
    }
    IndexedImage indexed{choose_palette(uses), Raster<GifPixelType>(image.size())};
    std::unordered_map<std::uint32_t, GifPixelType> nearest;
    for (const std::uint32_t hex : uses | std::views::keys) {
        const auto closest = std::ranges::min_element(indexed.palette, {}, [&](Rgb colour) {
            return colour_distance(colour, Rgb::from_hex(hex));
        });
        nearest[hex] = static_cast<GifPixelType>(closest - indexed.palette.begin());
    }
    GifPixelType* out = indexed.pixels.data();
    for (std::size_t at = 0; at < pixels.size(); ++at)
        out[at] = at > 0 && pixels[at] == pixels[at - 1] ? out[at - 1] : nearest[pixels[at].hex()];
    return indexed;
}

/// The soft edges of letters are not worth a warning, but a cell's own colours are.
void note_lost_colours(const Image& image, const IndexedImage& indexed, Rect cells, Size unit,
                       Losses& losses) {
    for_each_point(cells, [&](Point place) {
        const Rect area = scaled(Rect::at(place - cells.origin()), unit);
        const auto is_off = [&](Point pixel) {
            constexpr int unnoticed = 1000;
            return colour_distance(image[pixel], indexed.palette[indexed.pixels[pixel]]) >
                   unnoticed;
        };
        if (is_off(area.origin()) || is_off(area.last()))
            losses.add("colours beyond the 256 of a frame become the nearest", place);
    });
}

Result<> check(int status, const GifFileType* file) {
    if (status == GIF_OK) return {};
    return fail("giflib: {}", GifErrorString(file->Error));
}

}  // namespace

GifWriter::GifWriter(Theme theme, const WriteSettings& settings, Losses& losses)
    : renderer_(render_options(theme, settings, losses)), losses_(losses) {}

GifWriter::~GifWriter() {
    if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

Result<> GifWriter::start(Size pixels) {
    if (std::max(pixels.width, pixels.height) > max_side)
        return fail("a GIF has at most {} pixels a side; choose a part with --region", max_side);
    const auto append = [](GifFileType* file, const GifByteType* bytes, int size) {
        static_cast<std::string*>(file->UserData)
            ->append(reinterpret_cast<const char*>(bytes), size);
        return size;
    };
    file_ = EGifOpen(&bytes_, append, nullptr);
    if (file_ == nullptr) throw std::bad_alloc();
    EGifSetGifVersion(file_, true);
    HANJI_TRY(check(EGifPutScreenDesc(file_, pixels.width, pixels.height, 8, 0, nullptr), file_));

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever = {1, 0, 0};
    EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(file_, application.size(), application.data());
    EGifPutExtensionBlock(file_, loop_for_ever.size(), loop_for_ever.data());
    return check(EGifPutExtensionTrailer(file_), file_);
}

Result<> GifWriter::add_frame(const Canvas& canvas, std::chrono::milliseconds length) {
    Rect change = canvas.bounds();
    if (held_) {
        change = difference(*held_, canvas).bounds();
        if (change.empty()) {
            held_length_ += length;
            return {};
        }
        HANJI_TRY(write_held_frame());
        // Half of a wide glyph may have appeared or gone on each side.
        change =
            Rect{change.left - 1, change.top, change.right + 1, change.bottom} & canvas.bounds();
    } else {
        HANJI_TRY(start(scaled(change, renderer_.cell_size(canvas)).size()));
    }
    held_ = canvas;
    held_change_ = change;
    held_length_ = length;
    return {};
}

Result<> GifWriter::write_held_frame() {
    HANJI_ASSIGN(const Image image, renderer_.render(*held_, held_change_));
    IndexedImage indexed = index_colours(image);
    const Size unit = renderer_.cell_size(*held_);
    note_lost_colours(image, indexed, held_change_, unit, losses_);

    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = static_cast<int>(held_length_.count() / 10),
                                       .TransparentColor = NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> packed{};
    EGifGCBToExtension(&control, packed.data());
    EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data());

    std::vector<GifColorType> colours;
    for (const Rgb rgb : indexed.palette) colours.push_back({rgb.red, rgb.green, rgb.blue});
    colours.resize(std::bit_ceil(std::max<std::size_t>(colours.size(), 2)));
    const ColorMapObject map{.ColorCount = static_cast<int>(colours.size()),
                             .BitsPerPixel = std::countr_zero(colours.size()),
                             .Colors = colours.data()};
    const Rect area = scaled(held_change_, unit);
    HANJI_TRY(check(
        EGifPutImageDesc(file_, area.left, area.top, area.width(), area.height(), false, &map),
        file_));
    return check(EGifPutLine(file_, indexed.pixels.data(), static_cast<int>(area.area())), file_);
}

Result<std::string> GifWriter::finish() && {
    HANJI_TRY(write_held_frame());
    note_lost_blinking(*held_, losses_);
    EGifCloseFile(std::exchange(file_, nullptr), nullptr);
    return std::move(bytes_);
}

Result<std::string> write_gif(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    GifWriter writer(picture.theme, settings, losses);
    HANJI_TRY(writer.add_frame(picture.canvas, {}));
    return std::move(writer).finish();
}

}  // namespace hanji
