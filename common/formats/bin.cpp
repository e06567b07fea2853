// Binary text: the PC's video memory as it is. Only SAUCE can say how wide it is.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/video_memory.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

constexpr int max_width = 2 * 255;

int likely_width(std::size_t bytes) {
    const std::size_t cells = bytes / 2;
    return cells % 160 != 0 && cells % 80 == 0 ? 80 : 160;
}

/// 0x1A is also an arrow, and bright green on blue. So it ends the file only where it is left over:
/// alone, or after the last whole row with nothing but padding behind it.
std::size_t content_size(std::string_view bytes, std::optional<int> width, bool has_sauce) {
    const std::size_t row_bytes = std::size_t{2} * width.value_or(80);
    std::size_t whole = bytes.size() - bytes.size() % row_bytes;
    const auto is_ending = [&](std::size_t at) {
        return at > 0 && bytes.substr(at).starts_with(end_of_file_byte) &&
               bytes.find_first_not_of(std::string_view("\x1A\0", 2), at) == std::string_view::npos;
    };
    // Before SAUCE there should be an ending, even if it happens to be as long as a row.
    if (has_sauce && whole == bytes.size() && whole > 0) whole -= row_bytes;
    return is_ending(whole) ? whole : without_end_byte(bytes).size();
}

/// Whether a file without SAUCE would still be read with the picture's width.
bool keeps_width(const Picture& picture) {
    const Original* original = picture.original_in("bin");
    const Size size = picture.canvas.size();
    return original != nullptr &&
           size.width == original->settings.width.value_or(likely_width(2 * size.area()));
}

}  // namespace

bool is_bin(std::string_view bytes) {
    const auto sauce = take_sauce(bytes);
    return sauce && sauce->data == Sauce::Data::binary_text;
}

Result<Original> read_bin(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    Original original{.sauce = take_sauce(bytes)};
    const auto given = given_width(original.sauce, settings);
    original.content = bytes.substr(0, content_size(bytes, given, original.sauce.has_value()));
    original.ending = bytes.substr(original.content.size());
    const int width = given.value_or(likely_width(original.content.size()));
    if (!given) {
        losses.remark(
            fmt::format("it does not say how wide it is; it is read as {} columns, unless "
                        "--width says otherwise",
                        width));
    }
    HANJI_TRY(
        read_video_memory(original, width, classic_properties(original.sauce, settings), losses));
    return original;
}

Result<std::string> write_bin(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    Canvas canvas = picture.canvas;
    Properties properties = picture.properties();
    properties.font.reset();
    properties.ice_colours |= needs_ice_colours(canvas);
    const bool has_sauce =
        !settings.in_place || needs_sauce(picture, properties) || !keeps_width(picture);

    const auto [width, height] = canvas.size();
    if (has_sauce && width > max_width)
        return fail("bin holds at most {} columns, not {}; use xb", max_width, width);
    if (has_sauce && width % 2 == 1) {
        losses.add("a blank column is added, because bin needs an even width");
        canvas.resize({width + 1, height});
    }
    std::string bytes = video_memory(
        canvas, picture, {code_page_of(properties), vga_palette(), properties.ice_colours}, losses);
    std::optional<Sauce> sauce;
    if (has_sauce) {
        sauce = sauce_for(picture, settings, Sauce::Data::binary_text,
                          static_cast<std::uint8_t>(canvas.size().width / 2), properties);
    }
    append_trailer(bytes, picture, settings, sauce, losses);
    return bytes;
}

}  // namespace hanji
