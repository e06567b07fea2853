// Plain text, alone or as a Markdown block.

#include "common/canvas/plain_text.hpp"
#include "common/formats/ascii.hpp"
#include "common/formats/codecs.hpp"
#include "common/formats/cp437.hpp"
#include "common/formats/terminal_text.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// As many ASCII characters as the glyph has columns.
std::string in_ascii(const Glyph& glyph, Point place, Losses& losses) {
    if (glyph.is_one_code_point() && glyph.first() <= '~') return glyph.text();
    if (const auto stand_in = ascii_stand_in(glyph))
        return *stand_in + std::string(glyph.width() - 1, ' ');
    const char32_t base = base_letter(glyph.first());
    losses.add(base <= '~' ? "accents are left out" : "glyphs outside ASCII become ?", place,
               glyph.text());
    std::string text(glyph.width(), base <= '~' ? ' ' : '?');
    if (base <= '~') text.front() = static_cast<char>(base);
    return text;
}

std::string text_of(const Picture& picture, const WriteSettings& settings, Losses& losses) {
    const bool in_cp437 =
        settings.in_place && picture.original && picture.original->form.encoding == Encoding::cp437;
    return plain_text(picture.canvas, [&](std::string& text, const Cell& cell, Point place) {
        if (cell.style() != Style{}) losses.add("colours and attributes are left out", place);
        if (settings.ascii_only) {
            text += in_ascii(cell.glyph(), place, losses);
        } else if (in_cp437) {
            append_utf8(text,
                        from_cp437(text_byte_in(CodePage::cp437(), cell.glyph(), place, losses)));
            if (cell.glyph().is_wide()) text += '?';
        } else {
            cell.glyph().append_to(text);
        }
    });
}

}  // namespace

Result<std::string> write_txt(const Picture& picture, const WriteSettings& settings,
                              Losses& losses) {
    return finish_text_file(text_of(picture, settings, losses), picture, settings, losses);
}

Result<std::string> write_markdown(const Picture& picture, const WriteSettings& settings,
                                   Losses& losses) {
    const std::string text = text_of(picture, settings, losses);
    // A fence closes only at a run of backticks that is as long as itself.
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return fmt::format("{0}text\n{1}{0}\n", std::string(longest + 1, '`'), text);
}

}  // namespace hanji
