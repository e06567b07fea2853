#include "common/passage/drawn_lines.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "common/text/unicode.hpp"

namespace hanji {
namespace {

// How Unicode's box-drawing characters begin in UTF-8.
constexpr std::string_view light_lines = "\xE2\x94";
constexpr std::string_view other_lines = "\xE2\x95";

bool has_any(std::string_view line, std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(
        signs, [&](std::string_view sign) { return line.find(sign) != std::string_view::npos; });
}

bool has_wall_or_arrow(std::string_view line) {
    return has_wall(line) || has_any(line, {"-->", "<--"});
}

bool is_in_word(char32_t code) {
    const bool is_symbol = code >= U'\u2000' && code < U'\u2C00';
    if (code < U'À') return code < 0x80 && std::isalnum(static_cast<int>(code)) != 0;
    return !is_symbol;
}

}  // namespace

bool has_wall(std::string_view line) {
    return has_any(line,
                   {light_lines, other_lines, "+--", "--+", "+-+", "+==", ".--", "--.", "--'"});
}

bool is_drawn(std::string_view line) {
    return has_wall_or_arrow(line) || trimmed(line).ends_with('|');
}

bool starts_drawn(std::string_view line) {
    constexpr auto starts =
        std::to_array<std::string_view>({light_lines, other_lines, "|", "+-", ".-", "'-"});
    return std::ranges::any_of(
        starts, [&](std::string_view start) { return trimmed(line).starts_with(start); });
}

bool is_diagram(std::span<const std::string> rows) {
    return std::ranges::count_if(rows, is_drawn) >= 2 &&
           std::ranges::any_of(rows, has_wall_or_arrow);
}

std::string first_words(std::span<const std::string> rows) {
    constexpr std::size_t enough_bytes = 48;
    constexpr std::size_t longest_word = 32;
    std::string words;
    for (std::string_view row : rows) {
        while (!row.empty() && words.size() < enough_bytes) {
            std::string word;
            for (char32_t code = 0; is_in_word(code = take_code_point(row).value_or(0));) {
                if (word.size() < longest_word) append_utf8(word, code);
                if (row.empty()) break;
            }
            // A lone v is an arrowhead.
            if (!word.empty() && word != "v") words += (words.empty() ? "" : " ") + word;
        }
    }
    return words;
}

}  // namespace hanji
