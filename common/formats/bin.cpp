// Binary text: the PC's video memory as it is. Only SAUCE can say how wide it is.

#include "common/formats/bytes.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"

namespace hanji {
namespace {

constexpr int max_width = 2 * 255;

int guess_width(std::int64_t cells, Losses& losses) {
    const int width = cells % 160 != 0 && cells % 80 == 0 ? 80 : 160;
    losses.remark(
        fmt::format("it does not say how wide it is; it is read as {} columns, unless "
                    "--width says otherwise",
                    width));
    return width;
}

}  // namespace

bool is_bin(std::string_view bytes) {
    const auto sauce = take_sauce(bytes);
    return sauce && sauce->data == Sauce::Data::binary_text;
}

Result<Picture> read_bin(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    Picture picture{.sauce = take_sauce(bytes), .theme = Theme::vga};
    const Sauce sauce = picture.sauce.value_or(Sauce{});
    // 0x1A is also bright green on blue, so it ends the file only where it is not a part of a cell.
    if (bytes.size() % 2 == 1 && bytes.ends_with(end_of_file_byte)) bytes.remove_suffix(1);
    if (bytes.size() % 2 == 1) return fail("it is cut short: its last cell has no colours");
    std::int64_t cells = std::ssize(bytes) / 2;
    if (cells == 0) return fail("it is empty");

    const auto given = settings.width ? settings.width : sauce.width();
    const int width = given ? *given : guess_width(cells, losses);
    if (cells % width == 1 && cells > 1 && bytes.ends_with("\x1A\x1A")) --cells;
    if (cells % width != 0) {
        losses.add(fmt::format("its last row has only {} of {} cells; it may be cut short",
                               cells % width, width));
    }
    HANJI_ASSIGN(const Size size, canvas_size(width, (cells + width - 1) / width));
    picture.canvas = Canvas(size);
    const DosPalette palette = standard_dos_palette();
    const bool ice_colours = settings.ice_colours.value_or(sauce.has_ice_colours());
    for (int cell = 0; cell < cells; ++cell, bytes.remove_prefix(2)) {
        picture.canvas.put({cell % width, cell / width},
                           Cell(Glyph(from_cp437(byte_at(bytes, 0))),
                                style_of_attribute(byte_at(bytes, 1), palette, ice_colours)));
    }
    return picture;
}

Result<std::string> write_bin(const Picture& picture, const WriteSettings& /*settings*/,
                              Losses& losses) {
    Canvas canvas = picture.canvas;
    const auto [width, height] = canvas.size();
    if (width > max_width)
        return fail("bin holds at most {} columns, not {}; use xb", max_width, width);
    if (width % 2 == 1) losses.add("a blank column is added, because bin needs an even width");
    canvas.resize({width + width % 2, height});

    const bool ice_colours = needs_ice_colours(canvas);
    std::string bytes = video_memory(canvas, standard_dos_palette(), ice_colours, losses);
    Sauce sauce = sauce_for(picture, Sauce::Data::binary_text,
                            static_cast<std::uint8_t>(canvas.size().width / 2));
    sauce.set_ice_colours(ice_colours);
    append_sauce(bytes, sauce, losses);
    return bytes;
}

}  // namespace hanji
