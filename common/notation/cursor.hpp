#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace hanji::notation {

/// A place in Mermaid's source. A copy of it remembers that place.
class Cursor {
public:
    Cursor(std::string_view text, int first_line) : text_(text), first_line_(first_line) {}

    int line() const;
    std::string_view rest() const { return text_.substr(at_); }
    std::string_view rest_of_line() const { return rest().substr(0, rest().find('\n')); }
    /// 0 beyond the end.
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    bool is_at_any_of(std::string_view bytes) const {
        return bytes.find(peek()) != std::string_view::npos;
    }
    /// What it has passed since it was at `start`.
    std::string_view taken_since(const Cursor& start) const {
        return text_.substr(start.at_, at_ - start.at_);
    }

    std::string_view take(std::size_t count);
    bool take(std::string_view literal);
    /// A whole word in any letter case, and the blanks behind it.
    bool take_word(std::string_view word);
    std::string_view take_any_of(std::string_view bytes);
    std::string_view take_none_of(std::string_view bytes);
    /// All before the next `end`, which it passes too. If there is none, it takes nothing.
    std::optional<std::string_view> take_through(std::string_view end);
    /// Up to the line's end or a semicolon, but not that of an entity. It is trimmed.
    std::string_view take_rest_of_statement();
    std::string_view take_rest_of_line();

    /// `@{ key: value, ... }`, or no settings if that is not next. Values lose their quotes.
    Result<std::map<std::string_view, std::string_view>> take_settings();

    void skip_blanks() { take_any_of(" \t"); }
    /// Passes blanks, line ends, comments and directives.
    void skip_space();
    /// Passes semicolons too. Returns false at the end of the text.
    bool next_statement();
    bool is_at_end_of_statement() const;
    Result<> end_statement() const;

    /// An error that says what is there instead.
    tl::unexpected<Error> expected(std::string_view what) const;

private:
    std::string_view text_;
    std::size_t at_ = 0;
    int first_line_;
};

/// The length of the `#name;` or `&name;` that the text starts with, or 0.
std::size_t entity_length(std::string_view text);

}  // namespace hanji::notation
