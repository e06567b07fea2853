#include "common/notation/cursor.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace hanji::notation {

int Cursor::line() const {
    // The end of the text belongs to its last line.
    const std::size_t place = text_.empty() ? 0 : std::min(at_, text_.size() - 1);
    return first_line_ + static_cast<int>(std::ranges::count(text_.substr(0, place), '\n'));
}

std::string_view Cursor::take(std::size_t count) {
    const std::string_view taken = rest().substr(0, count);
    at_ += taken.size();
    return taken;
}

bool Cursor::take(std::string_view literal) {
    if (!rest().starts_with(literal)) return false;
    at_ += literal.size();
    return true;
}

bool Cursor::take_word(std::string_view word) {
    constexpr std::string_view ends("\0 \t\n;", 5);
    if (ends.find(peek(word.size())) == std::string_view::npos ||
        ascii_lower(rest().substr(0, word.size())) != ascii_lower(word))
        return false;
    at_ += word.size();
    skip_blanks();
    return true;
}

std::string_view Cursor::take_any_of(std::string_view bytes) {
    return take(rest().find_first_not_of(bytes));
}

std::string_view Cursor::take_none_of(std::string_view bytes) {
    return take(rest().find_first_of(bytes));
}

std::optional<std::string_view> Cursor::take_through(std::string_view end) {
    const std::size_t length = rest().find(end);
    if (length == std::string_view::npos) return std::nullopt;
    return take(length + end.size()).substr(0, length);
}

std::string_view Cursor::take_rest_of_statement() {
    const std::string_view text = rest();
    std::size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != ';')
        length += std::max<std::size_t>(entity_length(text.substr(length)), 1);
    return trimmed(take(length));
}

std::string_view Cursor::take_rest_of_line() {
    return trimmed(take_none_of("\n"));
}

Result<std::map<std::string_view, std::string_view>> Cursor::take_settings() {
    std::map<std::string_view, std::string_view> settings;
    if (!take("@{")) return settings;
    const auto take_value = [&](std::string_view ends) {
        skip_blanks();
        const bool is_quoted = peek() == '"' || peek() == '\'';
        return is_quoted ? take_through(take(1)) : trimmed(take_none_of(ends));
    };
    for (take_any_of(" \t\n"); !take("}"); take_any_of(" \t\n,")) {
        const auto key = take_value(":,}\n");
        skip_blanks();
        if (!key || !take(":")) return expected("KEY: VALUE or }");
        const auto value = take_value(",}\n");
        if (!value) return fail("the quotes are never closed");
        settings[*key] = *value;
    }
    return settings;
}

void Cursor::skip_space() {
    for (take_any_of(" \t\n"); rest().starts_with("%%"); take_any_of(" \t\n")) {
        // A directive that is never closed takes the rest, so that none is searched for twice.
        if (!take("%%{")) {
            take_rest_of_line();
        } else if (!take_through("}%%")) {
            at_ = text_.size();
        }
    }
}

bool Cursor::next_statement() {
    for (skip_space(); take(";"); skip_space()) {
    }
    return !rest().empty();
}

bool Cursor::is_at_end_of_statement() const {
    Cursor ahead = *this;
    ahead.skip_blanks();
    return ahead.rest().empty() || ahead.take("\n") || ahead.take(";") || ahead.take("%%");
}

Result<> Cursor::end_statement() const {
    if (is_at_end_of_statement()) return {};
    return expected("the end of the line");
}

tl::unexpected<Error> Cursor::expected(std::string_view what) const {
    const std::string_view found = trimmed(rest_of_line());
    if (found.empty()) return fail("expected {}, but the line ends", what);
    return fail("expected {}, not {}", what, quoted_excerpt(found));
}

std::size_t entity_length(std::string_view text) {
    constexpr std::size_t longest = 34;
    constexpr std::string_view letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    if (!text.starts_with('#') && !text.starts_with('&')) return 0;
    const std::size_t start = text.starts_with("&#") ? 2 : 1;
    const std::size_t end = text.substr(0, longest).find_first_not_of(letters, start);
    return end != std::string_view::npos && end > start && text[end] == ';' ? end + 1 : 0;
}

}  // namespace hanji::notation
