#include "common/formats/terminal_text.hpp"

#include <boost/algorithm/string.hpp>

#include "common/canvas/text_layout.hpp"
#include "common/formats/dos.hpp"
#include "common/formats/kept_rows.hpp"
#include "common/formats/sgr.hpp"
#include "common/formats/teletype.hpp"
#include "common/formats/text_form.hpp"
#include "common/formats/trailer.hpp"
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

    /// Reads `original.content`.
    Result<Canvas> show(Original& original) && {
        const auto pen = [&] { return pen_ == Style{} ? "" : sgr_sequence(pen_); };
        for (std::string_view text = original.content; !text.empty();) {
            HANJI_TRY(take(text));
            teletype_.note_offset(original.content.size() - text.size(), pen);
        }
        original.row_starts = teletype_.row_starts();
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
        return teletype_.put_wrapped(Cell(*glyph, ice_colours_ ? in_ice_colours(pen_) : pen_));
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
        } else if (escape.command == 'J' && mode == 0) {
            HANJI_TRY(teletype_.erase(Rect::at(cursor, {max_canvas_side, 1}), blank));
            return teletype_.erase({0, cursor.y + 1, max_canvas_side, max_canvas_side}, blank);
        } else if (escape.command == 'J' && mode == 1) {
            HANJI_TRY(teletype_.erase({0, 0, max_canvas_side, cursor.y}, blank));
            return teletype_.erase({0, cursor.y, cursor.x + 1, cursor.y + 1}, blank);
        } else {
            if (escape.command == Escape::reset) pen_ = {};
            HANJI_ASSIGN(const bool is_known, teletype_.obey(escape, blank));
            if (!is_known) note_ignored(escape, cursor, losses_);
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

Result<Original> read_terminal_text(std::string_view bytes, const ReadSettings& settings,
                                    Losses& losses) {
    std::string_view with_ending = bytes;
    take_sauce(with_ending);
    Original original{.sauce = take_trailer(bytes)};
    original.ending = with_ending.substr(bytes.size());
    const Encoding encoding = choose_encoding(bytes, settings, losses);
    auto [text, form] = decode_text(bytes, encoding);
    if (const std::size_t zero = (encoding == Encoding::cp437 ? bytes : text).find('\0');
        zero != std::string::npos && settings.format.empty()) {
        return fail(
            "it is no picture that Hanji knows, and not text: byte {} is 0; --read-as txt reads it "
            "anyway",
            zero + 1);
    }

    const auto width = given_width(original.sauce, settings);
    // With escape sequences about, a lone CR is there to write over the row.
    const bool return_ends_row =
        form.line_end == "\r" || text.find(escape_byte) == std::string::npos;
    Properties properties = classic_properties(original.sauce, settings);
    properties.theme = Theme::dark;
    original.content = std::move(text);
    original.form = std::move(form);
    HANJI_ASSIGN(Canvas canvas,
                 Terminal(width, return_ends_row, properties.ice_colours, losses).show(original));
    original.artwork = artwork_of(std::move(canvas), properties);
    return original;
}

std::string finish_text_file(std::string text, const Picture& picture,
                             const WriteSettings& settings, Losses& losses) {
    if (!settings.in_place || !picture.original) return text;
    const Original& original = *picture.original;
    std::string line_end = original.form.line_end.empty() ? "\n" : original.form.line_end;
    std::optional<Sauce> sauce;
    if (original.sauce)
        sauce =
            sauce_for(picture, settings, Sauce::Data::character, Sauce::ansi, picture.properties());
    const auto file = [&](std::string_view rows) {
        std::string bytes =
            encode_text(rows, {original.form.encoding, original.form.has_byte_order_mark});
        append_trailer(bytes, picture, settings, sauce, losses);
        return bytes;
    };
    std::vector<std::string> rows;
    boost::split(rows, text, [](char byte) { return byte == '\n'; });
    return with_kept_rows(picture, file(boost::replace_all_copy(text, "\n", line_end)),
                          {.row = [&](int y) { return rows[y] + line_end; },
                           .line_end = [&](int) { return line_end; },
                           .file = file,
                           .read = read_terminal_text},
                          losses);
}

}  // namespace hanji
