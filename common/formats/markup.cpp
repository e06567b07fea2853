#include "common/formats/markup.hpp"

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

/// From 0 to 255.
int brightness(Rgb colour) {
    return (299 * colour.red + 587 * colour.green + 114 * colour.blue) / 1000;
}

int contrast(Look look) {
    return std::abs(brightness(look.ink) - brightness(look.paper));
}

/// The ink, mixed with as little black or white as makes it stand out from the paper.
Rgb legible(Look look) {
    constexpr int least_contrast = 110;
    if (contrast(look) >= least_contrast) return look.ink;
    const int ink = brightness(look.ink);
    const int paper = brightness(look.paper);
    if (paper >= 128) return blend(look.ink, {}, 255 * (paper - least_contrast) / ink);
    return blend(look.ink, Rgb::from_hex(0xFFFFFF),
                 255 * (255 - paper - least_contrast) / (255 - ink));
}

}  // namespace

std::string markup_text(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        switch (const char32_t code = take_code_point(text).value_or(replacement_character)) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            // XML has no way to write these two.
            case 0xFFFE:
            case 0xFFFF: append_utf8(escaped, replacement_character); break;
            default: append_utf8(escaped, code);
        }
    }
    return escaped;
}

std::string markup_value(std::string_view text) {
    std::string escaped = "\"";
    for (const char byte : markup_text(text))
        escaped += byte == '"' ? "&quot;" : std::string(1, byte);
    return escaped + '"';
}

std::string css_colour(Rgb colour) {
    return fmt::format("#{:06x}", colour.hex());
}

std::string css_attributes(const Style& style) {
    std::string css;
    if (style.has(Style::bold)) css += "font-weight:bold;";
    if (style.has(Style::italic)) css += "font-style:italic;";
    if (style.has(Style::underline) || style.has(Style::strike)) {
        css += fmt::format("text-decoration:{}{};", style.has(Style::underline) ? " underline" : "",
                           style.has(Style::strike) ? " line-through" : "");
    }
    return css;
}

std::string markup_title(const Titles& titles) {
    return titles.title.empty() ? "A picture" : markup_text(titles.title);
}

Scheme::Scheme(const Picture& picture, const WriteSettings& settings)
    : usual_(settings.theme.value_or(theme_of(picture.properties()))), dark_(usual_) {
    const bool is_open = !settings.theme && theme_of(picture.properties()) == Theme::dark;
    if (settings.auto_theme || (is_open && (settings.vector || settings.transparent))) {
        usual_ = Theme::light;
        dark_ = Theme::dark;
    }
}

Paint Scheme::paper(const Style& style) const {
    return {look_of(style, usual_).paper, look_of(style, dark_).paper};
}

Paint Scheme::ink(const Style& style) const {
    return {look_of(style, usual_).ink, look_of(style, dark_).ink};
}

Paint Scheme::legible_ink(const Style& style) const {
    if (!follows_reader()) return ink(style);
    if (!paper(style).varies()) {
        // The cell brings its own background, so the same ink is the better one on every page.
        const Rgb better =
            std::ranges::max({look_of(style, usual_), look_of(style, dark_)}, {}, contrast).ink;
        return {better, better};
    }
    return {legible(look_of(style, usual_)), legible(look_of(style, dark_))};
}

}  // namespace hanji
