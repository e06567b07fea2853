#include "common/formats/gif.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <gif_lib.h>

#include "common/formats/codecs.hpp"

#if GIFLIB_MAJOR >= 6
// The library still has it, but its installed header does not.
extern "C" int GifQuantizeBuffer(unsigned width, unsigned height, int* count,
                                 const GifByteType* reds, const GifByteType* greens,
                                 const GifByteType* blues, GifByteType* pixels,
                                 GifColorType* colours);
#endif

namespace hanji {
namespace {

constexpr std::size_t max_colours = 256;
constexpr int max_gif_side = 65'535;

struct IndexedImage {
    std::vector<Rgb> palette;
    Raster<GifPixelType> pixels;
};

/// Has giflib choose up to `count` colours, and one of them for each pixel.
IndexedImage quantise(const Image& image, int count) {
    const std::span<const Rgb> pixels = image.values();
    std::vector<GifByteType> reds(pixels.size());
    std::vector<GifByteType> greens(pixels.size());
    std::vector<GifByteType> blues(pixels.size());
    std::ranges::transform(pixels, reds.begin(), &Rgb::red);
    std::ranges::transform(pixels, greens.begin(), &Rgb::green);
    std::ranges::transform(pixels, blues.begin(), &Rgb::blue);

    IndexedImage indexed{{}, Raster<GifPixelType>(image.size())};
    std::array<GifColorType, max_colours> colours{};
    if (GifQuantizeBuffer(image.size().width, image.size().height, &count, reds.data(),
                          greens.data(), blues.data(), indexed.pixels.data(),
                          colours.data()) != GIF_OK)
        throw std::bad_alloc();
    for (const GifColorType& colour : std::span(colours).first(count))
        indexed.palette.push_back({colour.Red, colour.Green, colour.Blue});
    return indexed;
}

/// Calls `visit(colour, first pixel, length)` for each run of one colour.
template <class Visit>
void for_each_run(const Image& image, Visit visit) {
    const std::span<const Rgb> pixels = image.values();
    for (auto run = pixels.begin(); run != pixels.end();) {
        const auto end = std::find_if(run, pixels.end(), [&](Rgb next) { return next != *run; });
        visit(*run, run - pixels.begin(), end - run);
        run = end;
    }
}

/// The colours that have a run of `least_run` pixels, or none if there are more than `most`.
std::map<std::uint32_t, GifPixelType> colours_to_keep(const Image& image, int least_run,
                                                      std::size_t most) {
    std::map<std::uint32_t, GifPixelType> colours;
    for_each_run(image, [&](Rgb colour, std::ptrdiff_t, std::ptrdiff_t length) {
        if (length >= least_run && colours.size() <= most) colours.try_emplace(colour.hex());
    });
    if (colours.size() > most) colours.clear();
    return colours;
}

/// giflib keeps only five bits a channel, so it gets just the colours that do not fit. Those of
/// flat areas stay exact, or a background would differ from one frame to the next.
IndexedImage index_colours(const Image& image) {
    constexpr int flat_run = 6;
    IndexedImage indexed{{}, Raster<GifPixelType>(image.size())};
    auto exact = colours_to_keep(image, 1, max_colours);
    if (exact.empty()) {
        exact = colours_to_keep(image, flat_run, max_colours - 16);
        indexed = quantise(image, static_cast<int>(max_colours - exact.size()));
    }
    for (auto& [hex, entry] : exact) {
        entry = static_cast<GifPixelType>(indexed.palette.size());
        indexed.palette.push_back(Rgb::from_hex(hex));
    }
    for_each_run(image, [&](Rgb colour, std::ptrdiff_t first, std::ptrdiff_t length) {
        if (const auto found = exact.find(colour.hex()); found != exact.end())
            std::fill_n(indexed.pixels.data() + first, length, found->second);
    });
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
            losses.add("colours beyond the 256 of a frame become similar ones", place);
    });
}

/// In hundredths of a second. Browsers slow a frame down to ten of those if it has less than two.
int delay_of(std::chrono::milliseconds length) {
    constexpr std::int64_t longest = 65'535;
    if (length.count() == 0) return 0;
    return static_cast<int>(std::clamp<std::int64_t>((length.count() + 5) / 10, 2, longest));
}

Result<> check(int status, const GifFileType* file) {
    if (status == GIF_OK) return {};
    return fail("giflib: {}", GifErrorString(file->Error));
}

}  // namespace

GifWriter::GifWriter(const Properties& properties, const WriteSettings& settings, Losses& losses)
    : renderer_(render_options(properties, settings, losses)), losses_(losses) {}

GifWriter::~GifWriter() {
    if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

Result<> GifWriter::start(Size pixels) {
    if (std::max(pixels.width, pixels.height) > max_gif_side)
        return fail("a GIF has at most {} pixels a side; choose a part with --region",
                    max_gif_side);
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
        change = change.grown(1, 0) & canvas.bounds();
    } else {
        HANJI_TRY(start(scaled(change, renderer_.cell_size(canvas)).size()));
    }
    held_ = canvas;
    held_change_ = change;
    held_length_ = length;
    return {};
}

Result<> GifWriter::write_held_frame() {
    note_lost_blinking(*held_, held_change_, losses_);
    HANJI_ASSIGN(const Image image, renderer_.render(*held_, held_change_));
    IndexedImage indexed = index_colours(image);
    const Size unit = renderer_.cell_size(*held_);
    note_lost_colours(image, indexed, held_change_, unit, losses_);

    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = delay_of(held_length_),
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
    EGifCloseFile(std::exchange(file_, nullptr), nullptr);
    return std::move(bytes_);
}

Result<std::string> write_gif(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    GifWriter writer(picture.properties(), settings, losses);
    const std::vector<Frame>& frames = picture.artwork.structure().frames;
    for (const Frame& frame : frames) {
        HANJI_TRY(
            writer.add_frame(numbered_frame(picture.artwork, frame.id),
                             frames.size() > 1 ? frame.duration : std::chrono::milliseconds()));
    }
    return std::move(writer).finish();
}

}  // namespace hanji
