#include "common/script/scanner.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "common/drawing/command.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

bool is_space(char byte) {
    return byte == ' ' || byte == '\t';
}

/// The text between the quotes. A backslash that starts no escape stands for itself, since
/// drawings are full of them.
std::string unescape(std::string_view quoted) {
    constexpr std::string_view escapes = "nt\"\\";
    constexpr std::string_view meanings = "\n\t\"\\";
    const std::string_view inner = quoted.substr(1, quoted.size() - 2);
    std::string text;
    for (std::size_t at = 0; at < inner.size(); ++at) {
        const bool may_escape = inner[at] == '\\' && at + 1 < inner.size();
        const auto escape = may_escape ? escapes.find(inner[at + 1]) : std::string_view::npos;
        text += escape == std::string_view::npos ? inner[at] : meanings[escape];
        if (escape != std::string_view::npos) ++at;
    }
    return text;
}

}  // namespace

Scanner::Scanner(std::string_view line) : rest_(trimmed(line)) {}

std::string_view Scanner::take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    while (length < rest_.size() && is_space(rest_[length])) ++length;
    rest_.remove_prefix(length);
    return taken;
}

/// The length of the argument in quotes that comes next, or 0.
std::size_t Scanner::quoted_length() const {
    if (!rest_.starts_with('"')) return 0;
    for (std::size_t end = 2; end <= rest_.size(); ++end) {
        if (rest_[end - 1] == '"' && (end == rest_.size() || is_space(rest_[end]))) return end;
    }
    return 0;
}

std::string Scanner::take_phrase() {
    const std::size_t length = quoted_length();
    return length > 0 ? unescape(take(length)) : std::string(word());
}

std::string_view Scanner::word() {
    return take(std::ranges::find_if(rest_, is_space) - rest_.begin());
}

Result<int> Scanner::number(std::string_view name) {
    if (at_end()) return fail("{} is missing", name);
    const std::string_view written = word();
    const bool negative = written.starts_with('-');
    const std::string_view digits = written.substr(negative || written.starts_with('+') ? 1 : 0);
    constexpr int largest = max_coordinate - 1;
    bool is_number = !digits.empty();
    int size = 0;
    for (const char digit : digits) {
        is_number = is_number && digit >= '0' && digit <= '9';
        size = static_cast<int>(std::clamp<std::int64_t>(size * 10L + (digit - '0'), 0, largest));
    }
    if (!is_number) return fail("{} must be a whole number, not {}", name, quoted_excerpt(written));
    return negative ? -size : size;
}

Result<Point> Scanner::point(std::string_view x_name, std::string_view y_name) {
    HANJI_ASSIGN(const int x, coordinate(x_name));
    HANJI_ASSIGN(const int y, coordinate(y_name));
    return Point{x, y};
}

Result<int> Scanner::choice(std::string_view name, std::span<const std::string_view> choices) {
    if (at_end()) return fail("{} is missing", name);
    const std::string_view written = word();
    const auto found = std::ranges::find(choices, ascii_lower(written));
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    const auto named = choices.subspan(choices.front().empty() ? 1 : 0);
    return fail("expected {}, not {}", fmt::join(named, " or "), quoted_excerpt(written));
}

Result<std::string> Scanner::glyph(std::string_view name) {
    if (at_end()) return fail("{} is missing", name);
    std::string text = take_phrase();
    if (!text.empty() && trimmed(text).empty()) return " ";
    HANJI_TRY(Glyph::parse(text));
    return text;
}

Result<std::string> Scanner::phrase(std::string_view name) {
    if (at_end()) return fail("{} is missing", name);
    return take_phrase();
}

Result<std::string> Scanner::label(std::string_view name) {
    if (!rest_.starts_with('"')) return phrase(name);
    for (std::size_t end = 1; end < rest_.size(); ++end) {
        if (rest_[end] == '"') return unescape(take(end + 1));
        if (rest_[end] == '\\') ++end;
    }
    return fail("the closing quote is missing");
}

Result<std::string> Scanner::words(std::string_view name) {
    if (at_end()) return fail("{} is missing", name);
    const bool opens = rest_.starts_with('"');
    if (opens && rest_.size() > 1 && rest_.ends_with('"')) return unescape(take(rest_.size()));
    if (opens && std::ranges::count(rest_, '"') == 1) return fail("the closing quote is missing");
    if (opens) return fail("something follows the closing quote");
    return std::string(take(rest_.size()));
}

std::string in_quotes(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\' || byte == '\n' || byte == '\t') quoted += '\\';
        quoted += byte == '\n' ? 'n' : byte == '\t' ? 't' : byte;
    }
    return printable(quoted + '"');
}

}  // namespace hanji
