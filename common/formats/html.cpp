// One page, whose text can be selected and searched.

#include "common/formats/codecs.hpp"
#include "common/formats/markup.hpp"
#include "common/formats/sgr.hpp"

namespace hanji {
namespace {

// Spans are blocks so that their backgrounds fill the row. A glyph from another font would push its
// neighbours out of line, so <i> and <u> hold one to its one or two columns.
constexpr std::string_view page = R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body{{color:{ink};background:{paper}}}
pre{{font:15px/17px {fonts};font-variant-ligatures:none;direction:ltr;unicode-bidi:bidi-override}}
pre *{{display:inline-block;vertical-align:top;height:17px}}
i,u{{font-style:inherit;text-decoration:inherit;text-align:center;width:1ch}}
u{{width:2ch}}
@keyframes blink{{50%{{color:transparent}}}}
</style>
</head>
<body>
<pre>
{rows}</pre>
</body>
</html>
)";

std::string css_of(const Style& style, Theme theme) {
    const Look plain = look_of({}, theme);
    const Look look = look_of(style, theme);
    std::string css = css_attributes(style);
    if (look.ink != plain.ink) css += fmt::format("color:{};", css_colour(look.ink));
    if (look.paper != plain.paper) css += fmt::format("background:{};", css_colour(look.paper));
    if (style.has(Style::blink)) css += "animation:blink 1s step-end infinite;";
    return css;
}

/// Every monospace font has Latin-1, and the lines and blocks.
bool is_in_every_font(const Glyph& glyph) {
    const char32_t code = glyph.first();
    return glyph.is_one_code_point() && (code <= 0xFF || (code >= U'─' && code <= U'▟'));
}

std::string html_of(const Glyph& glyph) {
    std::string text = markup_text(glyph.text());
    if (is_in_every_font(glyph)) return text;
    return fmt::format("<{0}>{1}</{0}>", glyph.is_wide() ? 'u' : 'i', text);
}

/// A browser leaves hairlines between full blocks, so the background takes their colour too.
Cell without_seams(const Cell& cell) {
    const Colour ink = cell.style().foreground;
    const bool is_solid =
        cell.glyph().is(U'█') && !ink.is_default() && cell.style().attributes == 0;
    return is_solid ? cell.restyled({ink, ink}) : cell;
}

void append_row(std::string& html, const Canvas& canvas, int y, Theme theme) {
    const int end = row_end(canvas, y);
    for (int x = 0; x < end;) {
        const Style style = without_seams(canvas.shown({x, y})).style();
        const std::string css = css_of(style, theme);
        if (!css.empty()) html += fmt::format("<span style=\"{}\">", css);
        for (; x < end; ++x) {
            const Cell cell = without_seams(canvas.shown({x, y}));
            if (cell.is_right_half()) continue;
            if (cell != cell.restyled(style)) break;
            html += html_of(cell.glyph());
        }
        if (!css.empty()) html += "</span>";
    }
    html += '\n';
}

}  // namespace

Result<std::string> write_html(const Picture& picture, const WriteSettings& settings,
                               Losses& /*losses*/) {
    const Theme theme = settings.theme.value_or(picture.theme);
    std::string rows;
    for (int y = 0; y < picture.canvas.size().height; ++y)
        append_row(rows, picture.canvas, y, theme);
    const Look plain = look_of({}, theme);
    return fmt::format(page, fmt::arg("title", markup_title(picture)),
                       fmt::arg("ink", css_colour(plain.ink)),
                       fmt::arg("paper", css_colour(plain.paper)), fmt::arg("fonts", css_fonts),
                       fmt::arg("rows", rows));
}

}  // namespace hanji
