#include "common/formats/viewer.hpp"

#include "common/canvas/text_layout.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/text_form.hpp"
#include "common/formats/trailer.hpp"
#include "common/raster/typeface.hpp"

namespace hanji {
namespace {

/// Boards played tunes from ESC [ M or ESC [ N up to byte 14. Returns 0 if there is none.
std::size_t length_of_music(std::string_view bytes) {
    constexpr std::size_t longest = 1000;
    if (!bytes.starts_with("\x1B[M") && !bytes.starts_with("\x1B[N")) return 0;
    bytes = bytes.substr(0, longest);
    const std::size_t end =
        bytes.find_first_not_of("ABCDEFGLMNOPSTabcdefglmnopst0123456789#+-.<>; ", 2);
    return end != std::string_view::npos && bytes[end] == '\x0E' ? end + 1 : 0;
}

bool starts_with_sequence(std::string_view bytes) {
    return bytes.size() > 1 && bytes.front() == escape_byte &&
           std::string_view("[DEMc").find(bytes[1]) != std::string_view::npos;
}

}  // namespace

Viewer::Viewer(std::string_view bytes, int width, const Properties& properties, Losses& losses)
    : file_(bytes),
      teletype_(width, losses),
      page_(code_page_of(properties)),
      ice_colours_(properties.ice_colours),
      losses_(losses) {}

Result<Original> Viewer::read(std::string_view bytes, const ReadSettings& settings, Losses& losses,
                              const Dialect& dialect) {
    Original original{.sauce = take_sauce(bytes)};
    const int width = given_width(original.sauce, settings).value_or(usual_width);
    HANJI_TRY(canvas_size(width, 1));
    const Properties properties = classic_properties(original.sauce, settings);
    const std::string_view text = bytes.substr(0, bytes.find(end_of_file_byte));
    original.form = form_of(text, Encoding::cp437);

    Viewer viewer(bytes, width, properties, losses);
    viewer.is_plain_ =
        !original.sauce && !dialect && text.find(escape_byte) == std::string_view::npos;
    viewer.return_ends_row_ = !original.sauce && original.form.line_end == "\r";
    std::string_view rest = bytes;
    HANJI_TRY(viewer.show(rest, dialect));
    viewer.note_offset(rest);
    original.content = bytes.substr(0, bytes.size() - rest.size());
    original.ending = rest;
    if (rest.find_first_not_of(std::string_view("\x1A\r\n \0", 5)) != std::string_view::npos) {
        losses.remark(fmt::format("byte {} ends a DOS file; what follows is left out",
                                  original.content.size() + 1));
    }
    original.row_starts = viewer.teletype_.row_starts();
    original.artwork = artwork_of(std::move(viewer.teletype_).finish(), properties);
    return original;
}

Result<> Viewer::show(std::string_view& bytes, const Dialect& dialect) {
    while (!bytes.empty() && bytes.front() != end_of_file_byte) {
        // Wrap as soon as the row is full. A terminal would wait for the next glyph.
        HANJI_TRY(wrap());
        if (!dialect) note_offset(bytes);
        HANJI_ASSIGN(const bool was_code, dialect ? dialect(bytes, *this) : Result<bool>(false));
        if (!was_code) HANJI_TRY(take(bytes));
    }
    return {};
}

void Viewer::note_offset(std::string_view rest) {
    teletype_.note_offset(file_.size() - rest.size(), [&] {
        std::string pen = pen_ == Style{} && !exact_ink_ && !exact_paper_ ? "" : sgr_sequence(pen_);
        if (exact_paper_) pen += exact_colour_sequence(exact_paper_->rgb(), false);
        if (exact_ink_) pen += exact_colour_sequence(exact_ink_->rgb(), true);
        return pen;
    });
}

Result<> Viewer::wrap() {
    if (!teletype_.is_full()) return {};
    if (is_plain_) losses_.remark("lines that reach the last column wrap; --width gives them room");
    return teletype_.end_row();
}

Result<> Viewer::put(std::uint8_t byte) {
    HANJI_TRY(wrap());
    return teletype_.put(cell_of(byte));
}

Result<> Viewer::take(std::string_view& bytes) {
    if (const std::size_t length = length_of_music(bytes); length > 0) {
        losses_.add("music is left out", teletype_.cursor());
        bytes.remove_prefix(length);
        return {};
    }
    if (starts_with_sequence(bytes)) return obey(take_escape(bytes));
    const char byte = bytes.front();
    bytes.remove_prefix(1);
    return type(byte);
}

Result<> Viewer::type(char byte) {
    const Point cursor = teletype_.cursor();
    switch (byte) {
        case '\n': return teletype_.end_row();
        case '\r': return return_ends_row_ ? teletype_.end_row() : Result<>();
        case '\t':
            teletype_.move_to(cursor + Point{tab_stop - (is_plain_ ? cursor.x % tab_stop : 0), 0});
            return {};
        case escape_byte: note_ignored({.is_cut_short = true}, cursor, losses_); return {};
        default: return put(static_cast<std::uint8_t>(byte));
    }
}

Result<> Viewer::obey(const Escape& escape) {
    if (escape.command == 'm') {
        apply_sgr(escape, pen_, teletype_.cursor(), losses_);
        for (const int code : escape.numbers) {
            if (code == 0 || code == 1 || code / 10 == 3) exact_ink_.reset();
            if (code == 0 || code / 10 == 4) exact_paper_.reset();
        }
    } else if (escape.command == 't' && escape.numbers.size() == 4) {
        const auto part = [&](std::size_t at) {
            return static_cast<std::uint8_t>(escape.number(at));
        };
        (escape.number(0) == 0 ? exact_paper_ : exact_ink_) =
            Colour(Rgb{part(1), part(2), part(3)});
    } else {
        if (escape.command == Escape::reset) set_attribute(dos_grey);
        HANJI_ASSIGN(const bool is_known, teletype_.obey(escape, Cell(Glyph(), style_)));
        if (!is_known) note_ignored(escape, teletype_.cursor(), losses_);
    }
    update_style();
    return {};
}

std::uint8_t Viewer::attribute() const {
    const DosStyle style = dos_style_of(pen_);
    return pack_attribute(nearest_in(vga_palette(), style.ink),
                          nearest_in(vga_palette(), style.paper), style.blinks);
}

void Viewer::set_attribute(std::uint8_t attribute) {
    pen_ = style_of_attribute(attribute & ~dos_bright, false);
    if ((attribute & dos_bright) != 0) pen_ = pen_.with(Style::bold);
    exact_ink_ = exact_paper_ = std::nullopt;
    update_style();
}

void Viewer::update_style() {
    Colour ink = pen_.foreground.is_default() ? Colour::indexed(dos_grey) : pen_.foreground;
    Colour paper = pen_.background.is_default() ? Colour::indexed(dos_black) : pen_.background;
    // Swap first: even in reverse, bold brightens the foreground and blink the background.
    if (pen_.has(Style::reverse)) std::swap(ink, paper);
    if (pen_.has(Style::bold)) ink = brightened(ink);
    if (pen_.has(Style::blink) && ice_colours_) paper = brightened(paper);
    style_ = style_from_dos(exact_ink_.value_or(ink), exact_paper_.value_or(paper),
                            pen_.has(Style::blink) && !ice_colours_);
}

std::string exact_colour_sequence(Rgb colour, bool is_ink) {
    return fmt::format("\x1B[{};{};{};{}t", is_ink ? 1 : 0, colour.red, colour.green, colour.blue);
}

}  // namespace hanji
