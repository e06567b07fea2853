// One page, whose text can be selected and searched.

#include "common/formats/codecs.hpp"
#include "common/formats/markup.hpp"
#include "common/formats/sgr.hpp"
#include "common/raster/image.hpp"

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
{description}<title>{title}</title>
<style>
{scheme}body{{{colours}}}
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

/// A browser that does not know light-dark() keeps the declaration before it.
std::string css_of(std::string_view property, Paint paint) {
    const std::string usual = css_colour(paint.usual);
    if (!paint.varies()) return fmt::format("{}:{};", property, usual);
    return fmt::format("{0}:{1};{0}:light-dark({1},{2});", property, usual, css_colour(paint.dark));
}

std::string css_of(const Style& style, const Scheme& scheme) {
    std::string css = css_attributes(style);
    if (const Paint ink = scheme.legible_ink(style); ink != scheme.ink())
        css += css_of("color", ink);
    if (!has_default_paper(style)) css += css_of("background", scheme.paper(style));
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

void append_row(std::string& html, const Canvas& canvas, int y, const Scheme& scheme) {
    const int end = row_end(canvas, y);
    for (int x = 0; x < end;) {
        const Style style = without_seams(canvas.shown({x, y})).style();
        const std::string css = css_of(style, scheme);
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
    const Scheme scheme(picture, settings);
    std::string rows;
    for (int y = 0; y < picture.canvas.size().height; ++y)
        append_row(rows, picture.canvas, y, scheme);
    std::string colours = css_of("color", scheme.ink());
    if (!settings.transparent) colours += css_of("background", scheme.paper());
    const Titles titles = titles_of(picture, settings);
    const std::string description = titles.description.empty()
                                        ? ""
                                        : fmt::format("<meta name=\"description\" content={}>\n",
                                                      markup_value(titles.description));
    return fmt::format(
        page, fmt::arg("title", markup_title(titles)),
        fmt::arg("scheme", scheme.follows_reader() ? ":root{color-scheme:light dark}\n" : ""),
        fmt::arg("colours", colours), fmt::arg("fonts", css_fonts), fmt::arg("rows", rows),
        fmt::arg("description", description));
}

}  // namespace hanji
