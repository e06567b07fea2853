#include "common/text/unicode.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <utf8proc.h>

#include "common/base/owned.hpp"

namespace hanji {
namespace {

constexpr char32_t emoji_selector = 0xFE0F;

utf8proc_int32_t as_utf8proc(char32_t code_point) {
    return static_cast<utf8proc_int32_t>(code_point);
}

bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

bool is_regional_indicator(char32_t code_point) {
    return code_point >= 0x1F1E6 && code_point <= 0x1F1FF;
}

bool is_skin_tone(char32_t code_point) {
    return code_point >= 0x1F3FB && code_point <= 0x1F3FF;
}

bool can_be_emoji(char32_t code_point) {
    const bool keycap =
        code_point == '#' || code_point == '*' || (code_point >= '0' && code_point <= '9');
    return keycap || utf8proc_get_property(as_utf8proc(code_point))->boundclass ==
                         UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

/// Whether it joins the letter before it, but takes a column of its own in a terminal: an Indic
/// vowel sign, the Thai or Lao vowel AM, or a half-width mark of voicing.
bool is_spacing_mark(char32_t code_point) {
    constexpr std::u32string_view others = U"\u0E33\u0EB3\uFF9E\uFF9F";
    return utf8proc_category(as_utf8proc(code_point)) == UTF8PROC_CATEGORY_MC ||
           others.find(code_point) != std::u32string_view::npos;
}

/// Whether a terminal starts a new cell for it whatever came before. Unicode joins a consonant to a
/// virama before it, but only since version 15.1, and terminals do not.
bool is_base(char32_t code_point) {
    return utf8proc_get_property(as_utf8proc(code_point))->boundclass ==
               UTF8PROC_BOUNDCLASS_OTHER &&
           !is_spacing_mark(code_point);
}

std::string normalised(std::string_view text, decltype(utf8proc_NFC)* form) {
    const std::string terminated(text);
    const Owned<utf8proc_uint8_t, std::free> result(
        form(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())));
    return result ? reinterpret_cast<const char*>(result.get()) : terminated;
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
    if (text.empty()) return std::nullopt;
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code_point);
    text.remove_prefix(length > 0 ? length : 1);
    if (length <= 0) return std::nullopt;
    return static_cast<char32_t>(code_point);
}

std::string_view take_grapheme(std::string_view& text) {
    const std::string_view whole = text;
    if (text.size() == 1 || (is_ascii(text[0]) && is_ascii(text[1]))) {
        text.remove_prefix(1);
        return whole.substr(0, 1);
    }
    utf8proc_int32_t state = 0;
    for (auto last = take_code_point(text); last && !text.empty();) {
        std::string_view rest = text;
        const auto next = take_code_point(rest);
        if (!next || is_base(*next) ||
            utf8proc_grapheme_break_stateful(as_utf8proc(*last), as_utf8proc(*next), &state))
            break;
        // A cell holds two columns at most.
        if (is_spacing_mark(*next) &&
            (whole[0] == ' ' || grapheme_width(whole.substr(0, whole.size() - text.size())) != 1))
            break;
        text = rest;
        last = next;
    }
    return whole.substr(0, whole.size() - text.size());
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(as_utf8proc(code_point), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string to_utf8(char32_t code_point) {
    std::string text;
    append_utf8(text, code_point);
    return text;
}

bool is_utf8(std::string_view text) {
    if (std::ranges::all_of(text, is_ascii)) return true;
    while (!text.empty()) {
        if (!take_code_point(text)) return false;
    }
    return true;
}

bool is_control(char32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0) ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

bool is_printable(std::string_view text) {
    while (!text.empty()) {
        const auto code_point = take_code_point(text);
        if (!code_point || is_control(*code_point)) return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto first_byte = static_cast<unsigned char>(text.front());
        const auto code_point = take_code_point(text);
        if (code_point && !is_control(*code_point)) {
            append_utf8(safe, *code_point);
        } else if (code_point && *code_point >= 0x80) {
            safe += fmt::format("\\u{:04X}", static_cast<unsigned>(*code_point));
        } else {
            safe += fmt::format("\\x{:02X}", first_byte);
        }
    }
    return safe;
}

std::string quoted_excerpt(std::string_view text) {
    constexpr int longest = 40;
    std::string_view rest = text;
    for (int count = 0; count < longest && !rest.empty(); ++count) take_code_point(rest);
    text.remove_suffix(rest.size());
    return fmt::format("'{}{}'", printable(text), rest.empty() ? "" : "…");
}

int grapheme_width(std::string_view grapheme) {
    const auto first = take_code_point(grapheme);
    if (!first || is_control(*first)) return 0;
    const int width = is_spacing_mark(*first) ? 1 : utf8proc_charwidth(as_utf8proc(*first));
    for (bool is_second = true; const auto next = take_code_point(grapheme); is_second = false) {
        const bool is_flag = is_regional_indicator(*first) && is_regional_indicator(*next);
        const bool makes_emoji = *next == emoji_selector || is_skin_tone(*next);
        if (is_second && (is_flag || (makes_emoji && can_be_emoji(*first)))) return 2;
        if (width == 1 && is_spacing_mark(*next)) return 2;
    }
    return width;
}

bool has_ambiguous_width(char32_t code_point) {
    return u_getIntPropertyValue(static_cast<UChar32>(code_point), UCHAR_EAST_ASIAN_WIDTH) ==
           U_EA_AMBIGUOUS;
}

int text_width(std::string_view text) {
    // Every frame measures many labels and names, and most are ASCII.
    if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return static_cast<int>(text.size());
    int width = 0;
    while (!text.empty()) width += grapheme_width(take_grapheme(text));
    return width;
}

char32_t to_upper(char32_t code_point) {
    return static_cast<char32_t>(utf8proc_toupper(as_utf8proc(code_point)));
}

char32_t to_lower(char32_t code_point) {
    return static_cast<char32_t>(utf8proc_tolower(as_utf8proc(code_point)));
}

std::string folded(std::string_view text) {
    return std::string(trimmed(normalised(text, utf8proc_NFKC_Casefold)));
}

std::string composed(std::string_view text) {
    return normalised(text, utf8proc_NFC);
}

char32_t base_letter(char32_t code_point) {
    const std::string parts = normalised(to_utf8(code_point), utf8proc_NFD);
    std::string_view rest = parts;
    return take_code_point(rest).value_or(code_point);
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char byte) { return byte == ' ' || byte == '\t'; };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace hanji
