#include "common/canvas/glyph.hpp"

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

bool is_one_ascii_glyph(std::string_view text) {
    return text.size() == 1 && text[0] >= ' ' && text[0] <= '~';
}

}  // namespace

Result<Glyph> Glyph::parse(std::string_view text) {
    if (is_one_ascii_glyph(text)) return Glyph(text[0]);
    const int width = grapheme_width(text);
    HANJI_ASSIGN(Glyph glyph, from_stored(text, width == 2));
    std::string_view rest = text;
    take_grapheme(rest);
    if (!rest.empty()) return fail("{} is more than one character", quoted_excerpt(text));
    if (width == 0) {
        return fail("U+{:04X} takes no room on a screen", static_cast<unsigned>(glyph.first_));
    }
    return glyph;
}

std::optional<Glyph> Glyph::parse_narrow(char32_t code_point) {
    std::string text;
    append_utf8(text, code_point);
    const auto glyph = parse(text);
    return glyph && !glyph->is_wide() ? std::optional(*glyph) : std::nullopt;
}

Result<Glyph> Glyph::from_stored(std::string_view text, bool wide) {
    if (text.empty()) return fail("the character is missing");
    if (!is_utf8(text)) return fail("{} is not UTF-8", quoted_excerpt(text));
    if (!is_printable(text)) return fail("{} has a control character", quoted_excerpt(text));
    if (text.size() > max_bytes) {
        return fail("{} is longer than the {} bytes that one character may have",
                    quoted_excerpt(text), max_bytes);
    }
    Glyph glyph(take_code_point(text).value_or(replacement_character));
    glyph.wide_ = wide;
    if (!text.empty()) glyph.rest_ = CopyOnWrite(std::string(text));
    return glyph;
}

Glyph Glyph::with_first(char32_t code_point) const {
    Glyph glyph = *this;
    glyph.first_ = code_point;
    return glyph;
}

void Glyph::append_to(std::string& text) const {
    append_utf8(text, first_);
    if (rest_) text += *rest_;
}

std::string Glyph::text() const {
    std::string utf8;
    append_to(utf8);
    return utf8;
}

}  // namespace hanji
