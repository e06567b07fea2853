#include "common/formats/terminal_text.hpp"

#include "common/canvas/text_layout.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/teletype.hpp"
#include "common/formats/text_form.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

class Terminal {
public:
    Terminal(std::optional<int> width, bool return_ends_row, bool ice_colours, Losses& losses)
        : teletype_(width, losses),
          return_ends_row_(return_ends_row),
          ice_colours_(ice_colours),
          losses_(losses) {}

    Result<Canvas> show(std::string_view text) && {
        while (!text.empty()) HANJI_TRY(take(text));
        return std::move(teletype_).finish();
    }

private:
    Result<> take(std::string_view& text) {
        const Point cursor = teletype_.cursor();
        switch (text.front()) {
            case escape_byte: return obey(take_escape(text));
            case '\r':
                // Treat CR CR LF as one line end. It comes from converting a CRLF file
                // to CRLF again.
                text.remove_prefix(text.starts_with("\r\r\n") ? 2 : 1);
                if (return_ends_row_ && !text.starts_with('\n')) return teletype_.end_row();
                teletype_.move_to({0, cursor.y});
                return {};
            case '\n': text.remove_prefix(1); return teletype_.end_row();
            case '\t': teletype_.move_to({(cursor.x / tab_stop + 1) * tab_stop, cursor.y}); break;
            case '\b': teletype_.move_to(cursor - Point{1, 0}); break;
            default: return print(take_grapheme(text));
        }
        text.remove_prefix(1);
        return {};
    }

    Result<> print(std::string_view grapheme) {
        auto glyph = Glyph::parse(grapheme);
        if (!glyph && !is_utf8(grapheme)) {
            losses_.add("bytes that are not UTF-8 become \uFFFD; try --encoding",
                        teletype_.cursor());
            glyph = Glyph(replacement_character);
        } else if (!glyph && grapheme.size() > Glyph::max_bytes) {
            losses_.add("characters that are too long for a cell become \uFFFD",
                        teletype_.cursor());
            glyph = Glyph(replacement_character);
        } else if (!glyph) {
            losses_.add(
                "invisible characters are left out", teletype_.cursor(),
                fmt::format("U+{:04X}", std::uint32_t{take_code_point(grapheme).value_or(0)}));
            return {};
        }
        if (teletype_.is_full(glyph->width()) && teletype_.cursor().x > 0)
            HANJI_TRY(teletype_.end_row());
        return teletype_.put(Cell(*glyph, style()));
    }

    Style style() const {
        if (!ice_colours_ || !pen_.has(Style::blink)) return pen_;
        const Colour paper =
            pen_.background.is_default() ? Colour::indexed(dos_black) : pen_.background;
        return {pen_.foreground, brightened(paper),
                static_cast<std::uint8_t>(pen_.attributes & ~Style::blink)};
    }

    Result<> obey(const Escape& escape) {
        const Point cursor = teletype_.cursor();
        const Cell blank(Glyph(), {.background = pen_.background});
        const int mode = escape.number(0);
        if (escape.command == 'm') {
            apply_sgr(escape, pen_, cursor, losses_);
        } else if (escape.command == 'K') {
            return teletype_.erase({mode == 0 ? cursor.x : 0, cursor.y,
                                    mode == 1 ? cursor.x + 1 : max_canvas_side, cursor.y + 1},
                                   blank);
        } else if (escape.command == 'X') {
            return teletype_.erase(Rect::at(cursor, {escape.count(), 1}), blank);
        } else if (escape.command == 'J' && mode == 0) {
            HANJI_TRY(teletype_.erase(Rect::at(cursor, {max_canvas_side, 1}), blank));
            return teletype_.erase({0, cursor.y + 1, max_canvas_side, max_canvas_side}, blank);
        } else if (!teletype_.obey(escape)) {
            note_ignored(escape, cursor, losses_);
        }
        return {};
    }

    Teletype teletype_;
    Style pen_;
    bool return_ends_row_;
    bool ice_colours_;
    Losses& losses_;
};

}  // namespace

Result<Picture> read_terminal_text(std::string_view bytes, const ReadSettings& settings,
                                   Losses& losses) {
    Picture picture{.sauce = take_trailer(bytes)};
    const Encoding encoding = settings.encoding
                                  ? *settings.encoding
                                  : encoding_of_picture(bytes).value_or(Encoding::utf8);
    auto [text, form] = decode_text(bytes, encoding);
    if (const std::size_t zero = (encoding == Encoding::cp437 ? bytes : text).find('\0');
        zero != std::string::npos && settings.format.empty()) {
        return fail(
            "it is no picture that Hanji knows, and not text: byte {} is 0; --read-as txt reads it "
            "anyway",
            zero + 1);
    }
    if (encoding == Encoding::cp437 && !settings.encoding)
        losses.remark("it is not UTF-8, so it is read as CP437");

    const auto width = settings.width || !picture.sauce ? settings.width : picture.sauce->width();
    // With escape sequences about, a lone CR is there to write over the row.
    const bool return_ends_row =
        form.line_end == "\r" || text.find(escape_byte) == std::string::npos;
    const bool ice_colours =
        settings.ice_colours.value_or(picture.sauce && picture.sauce->has_ice_colours());
    HANJI_ASSIGN(picture.canvas, Terminal(width, return_ends_row, ice_colours, losses).show(text));
    picture.form = std::move(form);
    return picture;
}

std::string finish_text_file(std::string text, const Picture& picture,
                             const WriteSettings& settings, Losses& losses) {
    if (!settings.in_place) return text;
    if (picture.form.has_tabs) losses.add("tabs become spaces");
    std::string bytes = encode_text(text, picture.form);
    if (picture.sauce)
        append_sauce(bytes, sauce_for(picture, Sauce::Data::character, Sauce::ansi_file), losses);
    return bytes;
}

}  // namespace hanji
