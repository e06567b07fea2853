// Classic ANSI art: CP437, with the escape sequences of DOS and the true colours of PabloDraw.

#include "common/canvas/text_layout.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/formats.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/teletype.hpp"
#include "common/formats/text_form.hpp"

namespace hanji {
namespace {

constexpr int usual_width = 80;

/// Shows a file as art viewers do, which is not quite as a terminal would.
class Viewer {
public:
    Viewer(int width, bool ice_colours, bool is_plain, Losses& losses)
        : teletype_(width, losses),
          ice_colours_(ice_colours),
          is_plain_(is_plain),
          losses_(losses) {}

    Result<Canvas> show(std::string_view bytes) && {
        while (!bytes.empty()) {
            // Wrap as soon as the row is full. A terminal would wait for the next glyph.
            if (teletype_.is_full()) {
                if (is_plain_)
                    losses_.remark(
                        "lines that reach the last column wrap; --width gives them room");
                HANJI_TRY(teletype_.end_row());
            }
            if (bytes.starts_with("\x1B[")) {
                obey(take_escape(bytes));
            } else {
                HANJI_TRY(type(bytes.front()));
                bytes.remove_prefix(1);
            }
        }
        return std::move(teletype_).finish();
    }

private:
    Result<> type(char byte) {
        const Point cursor = teletype_.cursor();
        switch (byte) {
            case '\n': return teletype_.end_row();
            case '\r': break;
            case '\t':
                teletype_.move_to(cursor +
                                  Point{tab_stop - (is_plain_ ? cursor.x % tab_stop : 0), 0});
                break;
            case escape_byte: note_ignored({.is_cut_short = true}, cursor, losses_); break;
            default:
                return teletype_.put(
                    Cell(Glyph(from_cp437(static_cast<std::uint8_t>(byte))), style_));
        }
        return {};
    }

    void obey(const Escape& escape) {
        if (escape.command == 'm') {
            apply_sgr(escape, pen_, teletype_.cursor(), losses_);
            forget_exact_colours(escape);
        } else if (escape.command == 't' && escape.numbers.size() == 4) {
            const auto part = [&](std::size_t at) {
                return static_cast<std::uint8_t>(escape.number(at));
            };
            (escape.number(0) == 0 ? exact_paper_ : exact_ink_) =
                Colour(Rgb{part(1), part(2), part(3)});
        } else if (!teletype_.obey(escape) && escape.command != 'K' && escape.command != 'J') {
            note_ignored(escape, teletype_.cursor(), losses_);
        }
        style_ = resolve();
    }

    void forget_exact_colours(const Escape& escape) {
        for (const int code : escape.numbers) {
            if (code == 0 || code == 1 || code / 10 == 3) exact_ink_.reset();
            if (code == 0 || code / 10 == 4) exact_paper_.reset();
        }
    }

    Style resolve() const {
        Colour ink = pen_.foreground.is_default() ? Colour::indexed(dos_grey) : pen_.foreground;
        Colour paper = pen_.background.is_default() ? Colour::indexed(dos_black) : pen_.background;
        // Swap first: even in reverse, bold brightens the foreground and blink the background.
        if (pen_.has(Style::reverse)) std::swap(ink, paper);
        if (pen_.has(Style::bold)) ink = brightened(ink);
        if (pen_.has(Style::blink) && ice_colours_) paper = brightened(paper);
        return style_from_dos(exact_ink_.value_or(ink), exact_paper_.value_or(paper),
                              pen_.has(Style::blink) && !ice_colours_);
    }

    Teletype teletype_;
    bool ice_colours_;
    bool is_plain_;
    Losses& losses_;
    Style pen_;
    std::optional<Colour> exact_ink_;
    std::optional<Colour> exact_paper_;
    Style style_;
};

std::string sequences_for(const DosStyle& style) {
    static const DosPalette palette = standard_dos_palette();
    // Viewers that lack true colour show the nearest.
    const int ink = swap_red_and_blue(nearest_in(palette, style.ink));
    const int paper =
        swap_red_and_blue(nearest_in(palette, style.paper, style.paper.is_rgb() ? dos_bright : 16));
    std::string text = "\x1B[0";
    if (ink >= dos_bright) text += ";1";
    if (paper >= dos_bright || style.blinks) text += ";5";
    if (ink % dos_bright != dos_grey) text += fmt::format(";3{}", ink % dos_bright);
    if (paper % dos_bright != dos_black) text += fmt::format(";4{}", paper % dos_bright);
    text += 'm';
    for (const auto& [is_ink, colour] : {std::pair{0, style.paper}, {1, style.ink}}) {
        const Rgb rgb = colour.rgb();
        if (colour.is_rgb())
            text += fmt::format("\x1B[{};{};{};{}t", is_ink, rgb.red, rgb.green, rgb.blue);
    }
    return text;
}

std::string rows_of(const Canvas& canvas, bool ice_colours, std::string_view line_end,
                    Losses& losses) {
    std::string bytes;
    DosStyle current;
    const auto switch_to = [&](const DosStyle& style) {
        if (std::exchange(current, style) != style) bytes += sequences_for(style);
    };
    for (int y = 0; y < canvas.size().height; ++y) {
        const int end = row_end(canvas, y);
        const bool is_full = end == canvas.size().width;
        // After a full row of a narrow picture, only viewers that read the width from SAUCE wrap.
        // Restoring the cursor undoes that wrap, so the line end that follows suits every viewer.
        const bool goes_back = is_full && end < usual_width;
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
                cell.is_right_half() ? '?' : cp437_text_of(cell.glyph(), {x, y}, losses));
        }
        if (goes_back) bytes += "\x1B[u";
        if (is_full && !goes_back) continue;
        if (current.paper != DosStyle{}.paper) switch_to({});
        bytes += line_end;
    }
    switch_to({});
    return bytes;
}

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

}  // namespace

Result<Picture> read_ans(std::string_view bytes, const ReadSettings& settings, Losses& losses) {
    Picture picture{.sauce = take_trailer(bytes), .theme = Theme::vga};
    if (const std::size_t end = bytes.find(end_of_file_byte); end != std::string_view::npos) {
        if (bytes.find_first_not_of(std::string_view("\x1A\r\n \0", 5), end) !=
            std::string_view::npos)
            losses.add(fmt::format("byte {} ends a DOS file; what follows is left out", end + 1));
        bytes = bytes.substr(0, end);
    }
    picture.form = form_of(bytes, Encoding::cp437);
    std::string with_line_feeds;
    const bool is_plain = !picture.sauce && bytes.find(escape_byte) == std::string_view::npos;
    if (!picture.sauce && bytes.find('\n') == std::string_view::npos) {
        bytes = with_line_feeds = bytes;
        std::ranges::replace(with_line_feeds, '\r', '\n');
    }

    const Sauce sauce = picture.sauce.value_or(Sauce{});
    const int width = settings.width.value_or(sauce.width().value_or(usual_width));
    HANJI_TRY(canvas_size(width, 1));
    const bool ice_colours = settings.ice_colours.value_or(sauce.has_ice_colours());
    HANJI_ASSIGN(picture.canvas, Viewer(width, ice_colours, is_plain, losses).show(bytes));
    return picture;
}

Result<std::string> write_ans(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    const bool ice_colours = needs_ice_colours(picture.canvas);
    const bool needs_sauce = ice_colours || picture.canvas.size().width != usual_width;
    const bool has_sauce = !settings.in_place || picture.sauce || needs_sauce;
    const bool keeps_unix_ends = settings.in_place && picture.form.line_end == "\n";
    std::string bytes = without_accidental_unicode(
        rows_of(picture.canvas, ice_colours, keeps_unix_ends ? "\n" : "\r\n", losses));
    if (settings.in_place && picture.form.has_tabs) losses.add("tabs become spaces");
    // Leave SAUCE out only if the file would still be detected as classic art without it.
    if (!has_sauce && detect_format(bytes, "a.ans", {}) == format_named("ans")) return bytes;
    Sauce sauce = sauce_for(picture, Sauce::Data::character, Sauce::ansi_file);
    sauce.set_ice_colours(ice_colours);
    append_sauce(bytes, sauce, losses);
    return bytes;
}

}  // namespace hanji
