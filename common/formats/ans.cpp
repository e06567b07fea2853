// Classic ANSI art: a code page, with the escape sequences of DOS and the true colours of
// PabloDraw.

#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/formats.hpp"
#include "common/formats/kept_rows.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/trailer.hpp"
#include "common/formats/viewer.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

std::string sequences_for(const DosStyle& style) {
    // Viewers that lack true colour show the nearest.
    const int ink = nearest_in(vga_palette(), style.ink);
    const int paper =
        nearest_in(vga_palette(), style.paper, style.paper.is_rgb() ? dos_bright : 16);
    std::string text = "\x1B[0";
    if (ink >= dos_bright) text += ";1";
    if (paper >= dos_bright || style.blinks) text += ";5";
    if (ink % dos_bright != dos_grey) text += fmt::format(";3{}", ink % dos_bright);
    if (paper % dos_bright != dos_black) text += fmt::format(";4{}", paper % dos_bright);
    text += 'm';
    if (style.paper.is_rgb()) text += exact_colour_sequence(style.paper.rgb(), false);
    if (style.ink.is_rgb()) text += exact_colour_sequence(style.ink.rgb(), true);
    return text;
}

struct RowWriter {
    const Canvas& canvas;
    CodePage page;
    bool ice_colours = false;
    std::string line_end;

    bool is_full(int y) const { return row_end(canvas, y) == canvas.size().width; }

    /// They start and end in the default colours.
    std::string rows(int top, int bottom, Losses& losses) const {
        std::string bytes;
        DosStyle current;
        for (int y = top; y < bottom; ++y) append_row(bytes, y, current, losses);
        return current == DosStyle{} ? bytes : bytes + sequences_for({});
    }

    void append_row(std::string& bytes, int y, DosStyle& current, Losses& losses) const {
        const auto switch_to = [&](const DosStyle& style) {
            if (std::exchange(current, style) != style) bytes += sequences_for(style);
        };
        const int end = row_end(canvas, y);
        // After a full row of a narrow picture, only viewers that read the width from SAUCE wrap.
        // Restoring the cursor undoes that wrap, so the line end that follows suits every viewer.
        const bool goes_back = is_full(y) && end < Viewer::usual_width;
        for (int x = 0; x < end; ++x) {
            const Cell cell = canvas.shown({x, y});
            DosStyle style = dos_style_of(cell.style());
            note_dropped_attributes(cell.style(), {x, y}, losses);
            if (style.blinks && ice_colours) losses.add("blinking is left out", {x, y});
            style.blinks &= !ice_colours;
            if (cell.glyph().is(' ')) style.ink = current.ink;
            switch_to(style);
            if (goes_back && x + 1 == end) bytes += "\x1B[s";
            bytes += static_cast<char>(
                cell.is_right_half() ? '?' : text_byte_in(page, cell.glyph(), {x, y}, losses));
        }
        if (goes_back) bytes += "\x1B[u";
        if (is_full(y) && !goes_back) return;
        if (current.paper != DosStyle{}.paper) switch_to({});
        bytes += line_end;
    }
};

/// The CP437 bytes of a small picture, such as ├░, may happen to be valid Unicode. If so, this
/// breaks them up with an escape sequence that has no visible effect (it turns wrapping on).
std::string without_accidental_unicode(std::string bytes) {
    if (!recognise_unicode(bytes)) return bytes;
    std::string parted;
    for (const char byte : bytes) {
        parted += byte;
        if (static_cast<std::uint8_t>(byte) >= 0xC2) parted += "\x1B[?7h";
    }
    return parted;
}

/// In place, SAUCE is added only if the file would be misread without it.
std::string file_of(std::string rows, const Picture& picture, const Properties& properties,
                    const WriteSettings& settings, Losses& losses) {
    const ReadSettings reading =
        settings.in_place && picture.original ? picture.original->settings : ReadSettings{};
    std::string bytes =
        reading.encoding ? std::move(rows) : without_accidental_unicode(std::move(rows));
    std::optional<Sauce> sauce;
    if (!settings.in_place || needs_sauce(picture, properties) ||
        picture.canvas.size().width != reading.width.value_or(Viewer::usual_width) ||
        detect_format(bytes, "a.ans", reading) != format_named("ans")) {
        sauce = sauce_for(picture, settings, Sauce::Data::character, Sauce::ansi, properties);
        if (sauce->is(Sauce::ascii) && bytes.find(escape_byte) != std::string::npos &&
            picture.original->content.find(escape_byte) == std::string::npos)
            sauce->file_type = Sauce::ansi;
    }
    append_trailer(bytes, picture, settings, sauce, losses);
    return bytes;
}

}  // namespace

Result<Original> read_ans(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    return Viewer::read(bytes, settings, losses);
}

Result<std::string> write_ans(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    Properties properties = picture.properties();
    properties.font.reset();
    properties.ice_colours |= needs_ice_colours(picture.canvas);
    const Original* original = settings.in_place ? picture.original_in("ans") : nullptr;
    // A lone CR ends a row only in a file without SAUCE.
    const bool keeps_ends =
        original != nullptr &&
        (original->form.line_end == "\n" ||
         (original->form.line_end == "\r" && !needs_sauce(picture, properties) &&
          picture.canvas.size().width == original->artwork.size().width));
    const RowWriter writer{picture.canvas, code_page_of(properties), properties.ice_colours,
                           keeps_ends ? original->form.line_end : "\r\n"};
    std::string bytes = file_of(writer.rows(0, picture.canvas.size().height, losses), picture,
                                properties, settings, losses);
    if (original == nullptr) return bytes;

    Losses noted_above;
    return with_kept_rows(
        picture, std::move(bytes),
        {.row = [&](int y) { return writer.rows(y, y + 1, noted_above); },
         .line_end = [&](int y) { return writer.is_full(y) ? "" : writer.line_end; },
         .file =
             [&](std::string rows) {
                 return file_of(std::move(rows), picture, properties, settings, noted_above);
             },
         .read = read_ans},
        losses);
}

}  // namespace hanji
