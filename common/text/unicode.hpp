#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace hanji {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first code point from `text`. An invalid byte is removed alone, and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);

/// Removes the first grapheme from `text`, which must not be empty. An invalid byte is one.
/// Where Unicode would make it wider than two columns, it ends early, and the rest is the next.
std::string_view take_grapheme(std::string_view& text);

void append_utf8(std::string& text, char32_t code_point);
std::string to_utf8(char32_t code_point);
bool is_utf8(std::string_view text);

/// Whether a terminal would act on the code point, or reorder the text around it.
bool is_control(char32_t code_point);

/// Whether `text` is UTF-8 without control characters.
bool is_printable(std::string_view text);

/// `text` with control characters and invalid bytes spelled out, so that it is safe to print.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes, for use in a message.
std::string quoted_excerpt(std::string_view text);

/// The columns that one grapheme takes: 0, 1 or 2. It does not depend on the locale.
int grapheme_width(std::string_view grapheme);
int text_width(std::string_view text);
/// Whether it takes one column here, and two in a terminal that is set up for East Asian text.
bool has_ambiguous_width(char32_t code_point);

char32_t to_upper(char32_t code_point);
char32_t to_lower(char32_t code_point);
/// The same for texts that differ only in case, in compatible forms or in invisible characters.
std::string folded(std::string_view text);
/// With accents and jamo joined to their letters, where Unicode has a character for that.
std::string composed(std::string_view text);
/// The letter without its accents.
char32_t base_letter(char32_t code_point);
std::string ascii_lower(std::string_view text);

/// `text` without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

/// The number that is all of `text`, if it is one and fits.
template <class Number>
std::optional<Number> to_number(std::string_view text, int base = 10) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace hanji
