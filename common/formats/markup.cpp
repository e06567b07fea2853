#include "common/formats/markup.hpp"

#include "common/text/unicode.hpp"

namespace hanji {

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

std::string markup_title(const Picture& picture) {
    const std::string credits = picture.sauce ? picture.sauce->credits() : "";
    return credits.empty() ? "A picture" : markup_text(credits);
}

}  // namespace hanji
